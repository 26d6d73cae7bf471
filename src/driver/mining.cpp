#include "driver/mining.hpp"

#include <unistd.h>

#include <filesystem>
#include <mutex>
#include <set>

#include "code/code_text.hpp"
#include "driver/mined_programs.hpp"
#include "driver/optimizer.hpp"
#include "hosts/native/native_pass.hpp"
#include "import/read.hpp"
#include "ir/reader.hpp"
#include "prove/cache.hpp"
#include "report/json_files.hpp"
#include "support/digest.hpp"
#include "support/parallel.hpp"
#include "support/store.hpp"
#include "synth/harvest.hpp"

namespace surefold {
namespace {

void prepare(Optimizer& optimizer) {
  if (optimizer.prepare() != kAllWell) throw InputError("the current rules are not all proved");
}

// What was found for an expression, or that nothing was, kept as soon as it is known.
class Findings {
 public:
  explicit Findings(const std::string& path) {
    if (!path.empty()) store_.emplace(path);
  }

  std::optional<Discovery> remember(const std::string& question,
                                    const std::function<std::optional<Discovery>()>& find) {
    if (!store_) return find();
    const Wide key = digest(question) ^ prover_version();
    std::unique_lock lock(mutex_);
    if (const std::optional<std::string> record = store_->get(key)) {
      const Json json = Json::parse(*record);
      return json.is_null() ? std::nullopt
                            : std::optional(Discovery{json.at(0), json.at(1), json.at(2)});
    }
    lock.unlock();
    std::optional<Discovery> found = find();
    lock.lock();
    store_->put(key, found ? Json::array({found->rule, found->name, found->saved}).dump() : "null");
    return found;
  }

  void save() {
    if (store_) store_->flush();
  }

 private:
  std::mutex mutex_;
  std::optional<Store> store_;
};

std::vector<Discovery> discover_all(const RuleSet& rules, const Harvest& harvest,
                                    const MiningOptions& options) {
  const std::vector<Code> codes = harvest.most_frequent(options.expressions);
  const Workbench bench{{.dialect = rules.dialect}, options.rule_paths};
  std::string setting = rules.dialect;
  for (OpId id = 0; id < rules.operations.size(); ++id) {
    if (harvest.operations()[id]) setting += " " + rules.operations[id].name;
  }
  Findings findings(options.cache_path);
  std::vector<std::optional<Discovery>> found(codes.size());
  parallel_for(codes.size(), options.jobs, [&](std::size_t i, unsigned) {
    if (i % options.shard.count != options.shard.number - 1) return;
    found[i] =
        findings.remember(setting + ": " + to_text(rules, codes[i], {.types_inputs = true}),
                          [&] { return discover(bench, rules, codes[i], harvest.operations()); });
  });
  findings.save();

  std::vector<Discovery> distinct;
  for (const std::optional<Discovery>& each : found) {
    if (each && std::ranges::count(distinct, each->rule, &Discovery::rule) == 0)
      distinct.push_back(*each);
  }
  return distinct;
}

// The database with the candidates after it, each named by its number.
class Trial {
 public:
  Trial(const std::string& dialect, std::span<const Discovery> candidates,
        const MiningOptions& options)
      : path_(std::filesystem::temp_directory_path() / "surefold-XXXXXX.rules") {
    close(mkstemps(path_.data(), std::string_view(".rules").size()));
    std::string text;
    for (std::size_t i = 0; i < candidates.size(); ++i)
      text += fmt::format("rule {}{}\n", name_of(i), candidates[i].rule);
    write_file(path_, text);
    pass_.paths = options.rule_paths.empty() ? shipped_rule_files() : options.rule_paths;
    pass_.paths.push_back(path_);
    pass_.cache_path = options.cache_path;
    optimizer_.emplace(pass_, dialect);
    std::filesystem::remove(path_);
    prepare(*optimizer_);
  }

  static std::string name_of(std::size_t candidate) {
    return fmt::format("candidate.{}", candidate);
  }

  // Returns the rules that loop, if any do.
  std::vector<std::string> run(const std::vector<std::string>& programs,
                               std::map<std::string, std::uint64_t>& fired) {
    const RuleSet& rules = optimizer_->input().rules();
    NativePass pass(rules, optimizer_->tables(), optimizer_->input().settings());
    for (const std::string& program : programs) {
      for (ir::Function& function :
           ir::read_module(read_program(program, rules), rules).functions) {
        if (std::vector<std::string> looping = pass.run(function); !looping.empty()) return looping;
      }
    }
    fired = pass.fired();
    return {};
  }

 private:
  std::string path_;
  PassOptions pass_;
  std::optional<Optimizer> optimizer_;
};

}  // namespace

Mined mine(const std::string& dialect, const std::vector<std::string>& programs,
           const MiningOptions& options) {
  const PassOptions current{.paths = options.rule_paths, .cache_path = options.cache_path};
  Optimizer optimizer(current, dialect);
  prepare(optimizer);
  const RuleSet& rules = optimizer.input().rules();
  Harvest harvest;
  PassStatistics statistics;
  for (const std::string& program : programs) {
    ir::Module module = ir::read_module(read_program(program, rules), rules);
    optimizer.optimize(module, false, statistics);
    harvest.add(module);
  }

  std::vector<Discovery> candidates = discover_all(rules, harvest, options);
  std::map<std::string, std::uint64_t> fired;
  while (!candidates.empty()) {
    const std::vector<std::string> looping =
        Trial(dialect, candidates, options).run(programs, fired);
    if (looping.empty()) break;
    std::vector<Discovery> kept;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (std::ranges::count(looping, Trial::name_of(i)) == 0) kept.push_back(candidates[i]);
    }
    if (kept.size() == candidates.size()) fail_on_loop({}, looping);
    candidates = std::move(kept);
  }

  Mined mined{{}, statistics.instructions_out};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (const std::size_t times = fired[Trial::name_of(i)])
      mined.rules.push_back({candidates[i], times * candidates[i].saved});
  }
  return mined;
}

}  // namespace surefold
