#include "import/load.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "import/read.hpp"
#include "lang/elaborate.hpp"
#include "lang/loops.hpp"
#include "lang/parser.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kDeepestImport = 64;

fs::path dialects_folder() { return fs::path(shipped_rules_folder()) / "ops"; }

fs::path identity(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::canonical(path, error);
  return error ? path : canonical;
}

// The files that make one rule set.
struct Group {
  ElaborationInput input;
  std::set<const syntax::File*> members;
};

class Loader {
 public:
  explicit Loader(const LoadOptions& options) : options_(options) {
    for (const fs::directory_entry& entry : fs::directory_iterator(dialects_folder())) {
      if (entry.is_directory()) dialects_.push_back(entry.path().filename());
    }
    std::ranges::sort(dialects_);
    if (!options.dialect.empty()) check_dialect({options.dialect, {}});
  }

  void add_path(const std::string& path) {
    reporting([&] {
      for (const std::string& name : rule_files(path)) {
        // A dialect's own files come with the dialect.
        if (identity(name).parent_path().parent_path() == dialects_folder()) continue;
        reporting([&] { roots_.push_back(&read(name)); });
      }
    });
  }

  // The shipped rules are written over core's signatures, which NIR does not share.
  void add_shipped() {
    reads_shipped_ = true;
    if (options_.dialect == "nir") return;
    for (const std::string& path : shipped_rule_files()) add_path(path);
  }

  // The files read so far become the text's context.
  void add_text(const std::string& text) {
    const syntax::File& file =
        keep(parse(std::make_shared<const SourceFile>("<text>", text), errors_));
    const bool has_settings =
        file.setting<syntax::Dialect>() != nullptr || file.setting<syntax::Widths>() != nullptr;
    reporting([&] {
      Group& group = group_for(has_settings || roots_.empty() ? file : *roots_.front());
      for (const syntax::File* root : std::exchange(roots_, {})) {
        const auto* dialect = root->setting<syntax::Dialect>();
        if (dialect == nullptr || dialect->name.text == group.input.dialect)
          add_with_imports(*root, group, 0);
      }
      for (ElaborationInput::Part& part : group.input.parts) part.gives_rules = false;
      add_with_imports(file, group, 0);
    });
  }

  std::vector<RuleSet> finish() {
    for (const syntax::File* root : roots_)
      reporting([&] { add_with_imports(*root, group_for(*root), 0); });
    if (groups_.empty()) group_for({});
    std::vector<RuleSet> sets;
    sets.reserve(groups_.size());
    for (const Group& group : groups_) sets.push_back(elaborate(group.input, errors_));
    if (!errors_.empty()) throw InputError(in_reading_order(std::move(errors_)));
    return sets;
  }

 private:
  // The rows of a `for` repeat an error, which is told once.
  static std::vector<Diagnostic> in_reading_order(std::vector<Diagnostic> errors) {
    const auto key = [](const Diagnostic& error) {
      return std::tie(error.path, error.position.line, error.position.column, error.message);
    };
    std::ranges::sort(errors, {}, key);
    const auto is_same = [&](const Diagnostic& a, const Diagnostic& b) { return key(a) == key(b); };
    errors.erase(std::unique(errors.begin(), errors.end(), is_same), errors.end());
    return errors;
  }

  template <class Work>
  void reporting(Work work) {
    try {
      work();
    } catch (const InputError& error) {
      errors_.insert(errors_.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }

  const syntax::File& keep(syntax::File file) {
    reporting([&] { expand_loops(file.items); });
    return files_.emplace_back(std::move(file));
  }

  const syntax::File& read(const std::string& path) {
    const syntax::File*& known = files_by_path_[identity(path)];
    if (known == nullptr) known = &keep(read_rule_file(path, errors_));
    return *known;
  }

  void check_dialect(const syntax::Name& name) const {
    if (std::ranges::binary_search(dialects_, name.text)) return;
    throw InputError(name.span, fmt::format("unknown dialect `{}`", name.text),
                     fmt::format("the dialects are {}", fmt::join(dialects_, ", ")));
  }

  void add_dialect(const std::string& dialect, Layer layer, ElaborationInput& input) {
    for (const std::string& path : rule_files(dialects_folder() / dialect)) {
      const syntax::File& file = read(path);
      input.parts.push_back({&file, layer});
      input.is_untyped |= file.setting<syntax::Untyped>() != nullptr;
      if (const auto* widths = file.setting<syntax::Widths>()) input.widths = widths->widths;
    }
  }

  Group& group_for(const syntax::File& file) {
    ElaborationInput input{
        options_.dialect.empty() ? "core" : options_.dialect, dialects_, {8, 16, 32, 64}};
    if (const auto* dialect = file.setting<syntax::Dialect>()) {
      check_dialect(dialect->name);
      input.dialect = dialect->name.text;
    }
    if (!bases_.contains(input.dialect)) {
      add_dialect("core", Layer::Core, input);
      if (input.dialect != "core") add_dialect(input.dialect, Layer::Dialect, input);
      bases_[input.dialect] = input;
    }
    input = bases_[input.dialect];
    if (const auto* widths = file.setting<syntax::Widths>()) input.widths = widths->widths;
    if (!options_.widths.empty()) input.widths = options_.widths;
    for (Group& group : groups_) {
      if (group.input.dialect == input.dialect && group.input.widths == input.widths) return group;
    }
    input.is_wanted = [this](const std::string& name) { return options_.picks(name); };
    input.keeps_syntax = options_.keeps_syntax;
    // Narrowing the widths is no fault in a shipped rule that needs others.
    input.drops_rules_without_instance = reads_shipped_ && !options_.widths.empty();
    return groups_.emplace_back(Group{std::move(input)});
  }

  const syntax::File& read_import(const syntax::Name& path, const syntax::File& importer,
                                  const std::string& dialect) {
    const syntax::File& imported = read(find_import(path, importer.source->path()));
    const auto* own = imported.setting<syntax::Dialect>();
    if (own != nullptr && own->name.text != dialect) {
      throw InputError(path.span, fmt::format("this file is in the `{}` dialect, not `{}`",
                                              own->name.text, dialect));
    }
    return imported;
  }

  void add_with_imports(const syntax::File& file, Group& group, unsigned depth) {
    const bool is_in_dialect =
        std::ranges::count(group.input.parts, &file, &ElaborationInput::Part::file) != 0;
    if (is_in_dialect || !group.members.insert(&file).second) return;
    ElaborationInput::Part part{&file, Layer::User};
    for (const syntax::Item& item : file.items) {
      const auto* import = std::get_if<syntax::Import>(&item.content);
      if (import == nullptr) continue;
      reporting([&] {
        if (depth == kDeepestImport) {
          throw InputError(item.span,
                           fmt::format("imports nest more than {} deep", kDeepestImport));
        }
        part.imports.push_back(&read_import(import->path, file, group.input.dialect));
        add_with_imports(*part.imports.back(), group, depth + 1);
      });
    }
    group.input.parts.push_back(std::move(part));
  }

  const LoadOptions& options_;
  bool reads_shipped_ = false;
  std::vector<std::string> dialects_;
  std::vector<Diagnostic> errors_;
  std::deque<syntax::File> files_;
  std::map<fs::path, const syntax::File*> files_by_path_;
  std::vector<const syntax::File*> roots_;
  std::map<std::string, ElaborationInput> bases_;  // each dialect's operations
  std::deque<Group> groups_;
};

}  // namespace

bool LoadOptions::picks(const std::string& rule_name) const {
  return only.empty() || std::ranges::any_of(only, [&](const std::string& glob) {
           return glob == rule_name || fnmatch(glob.c_str(), rule_name.c_str(), 0) == 0;
         });
}

std::vector<RuleSet> load_rules(const std::vector<std::string>& paths, const LoadOptions& options) {
  Loader loader(options);
  if (paths.empty()) loader.add_shipped();
  for (const std::string& path : paths) loader.add_path(path);
  return loader.finish();
}

RuleSet load_dialect(const LoadOptions& options) {
  return std::move(Loader(options).finish().front());
}

RuleSet load_rules_from_text(const std::string& text, const LoadOptions& options,
                             const std::vector<std::string>& context) {
  Loader loader(options);
  for (const std::string& path : context) loader.add_path(path);
  loader.add_text(text);
  return std::move(loader.finish().front());
}

}  // namespace surefold
