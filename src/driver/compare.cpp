#include "driver/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "driver/optimizer.hpp"
#include "ir/reader.hpp"
#include "report/json_files.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;

struct Row {
  std::string file;
  std::int64_t before = 0;
  std::int64_t after = 0;

  std::string_view effect() const {
    return after < before ? "helped" : after > before ? "hurt" : "unchanged";
  }
};

std::vector<Row> find_programs(const std::string& path) {
  if (!fs::is_directory(path)) return {{path}};
  std::vector<Row> rows;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file() && has_extension(entry.path(), ".sir"))
      rows.push_back({entry.path()});
  }
  if (rows.empty()) throw InputError(fmt::format("{} holds no .sir file", path));
  std::ranges::sort(rows, {}, &Row::file);
  return rows;
}

// Without a target, each operation costs 1.
std::int64_t cost_of(const ir::Module& module, const Target* target) {
  std::int64_t total = 0;
  for (const ir::Function& function : module.functions) {
    for (const ir::ValueId id : function.operations()) {
      const ir::Instruction& value = function.values[id];
      total += target == nullptr
                   ? 1
                   : target->cost(value.index, value.type, function.operand_types(id)).value_or(0);
    }
  }
  return total;
}

ExitStatus measure(const PassOptions& options, std::vector<Row>& rows, std::int64_t Row::*cost) {
  std::map<std::string, Optimizer> by_dialect;
  for (Row& row : rows) {
    const Source source = read_source(row.file);
    const std::string dialect = ir::named_dialect(*source);
    const auto [entry, is_new] = by_dialect.try_emplace(dialect, options, dialect);
    Optimizer& optimizer = entry->second;
    if (const ExitStatus status = is_new ? optimizer.prepare() : kAllWell) return status;
    ir::Module module = ir::read_module(source, optimizer.input().rules());
    PassStatistics statistics;
    optimizer.optimize(module, false, statistics);
    optimizer.check_legality(module);
    row.*cost = cost_of(module, optimizer.input().target());
  }
  return kAllWell;
}

std::string text_line(const Row& row) {
  const std::string share =
      row.before == 0 ? ""
                      : fmt::format(", {:+.1f}%", 100.0 * (row.after - row.before) / row.before);
  return fmt::format("{}: {} -> {} ({:+}{})\n", printable(row.file), row.before, row.after,
                     row.after - row.before, share);
}

}  // namespace

ExitStatus compare_passes(const std::string& path, const PassOptions& base,
                          const PassOptions& changed, bool as_json) {
  std::vector<Row> rows = find_programs(path);
  if (const ExitStatus status = measure(base, rows, &Row::before)) return status;
  if (const ExitStatus status = measure(changed, rows, &Row::after)) return status;
  std::ranges::stable_sort(rows, {}, [](const Row& row) { return row.after - row.before; });

  Row total{"total cost"};
  std::string text;
  Json report = {{"format", kJsonFormat}};
  for (const Row& row : rows) {
    total.before += row.before;
    total.after += row.after;
    if (row.before != row.after) text += fmt::format("{:<7}{}", row.effect(), text_line(row));
    report["programs"].push_back({{"file", row.file},
                                  {"before", row.before},
                                  {"after", row.after},
                                  {"effect", row.effect()}});
  }
  const auto count = [&](std::string_view effect) {
    return std::ranges::count(rows, effect, &Row::effect);
  };
  text += text_line(total) + fmt::format("{} helped, {} hurt, {} unchanged\n", count("helped"),
                                         count("hurt"), count("unchanged"));
  report["summary"] = {{"helped", count("helped")},
                       {"hurt", count("hurt")},
                       {"unchanged", count("unchanged")},
                       {"before", total.before},
                       {"after", total.after}};
  print_result(as_json ? json_text(report) : text);
  return kAllWell;
}

}  // namespace surefold
