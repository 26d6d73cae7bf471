// Operands are settled once the whole file is read, since a name may be used before its
// definition, and a literal takes its type from its neighbours or from the function that it calls.
#include "ir/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

#include "ir/literals.hpp"
#include "ir/scanner.hpp"
#include "ir/typing.hpp"
#include "ir/validator.hpp"
#include "support/format_version.hpp"
#include "support/type_names.hpp"

namespace surefold::ir {
namespace {

// Names that differ only in their last two digits get neighbouring buckets. They are mostly used
// close together, so a long function's table is read from the processor's cache.
struct NeighbourlyHash {
  std::size_t operator()(std::string_view name) const {
    const std::size_t stem = name.size() - std::min<std::size_t>(name.size(), 2);
    std::size_t ending = 0;
    for (const char digit : name.substr(stem)) ending = ending * 10 + digit;
    return std::hash<std::string_view>()(name.substr(0, stem)) + ending;
  }
};

using Names = std::pmr::unordered_map<std::string_view, std::uint32_t, NeighbourlyHash>;

// A name, or a literal with its lanes.
struct Mention {
  Span span;
  Type type;  // of a literal; may be open
  runtime::Range lanes;
};

// Takes the lines that may start a file, and gives the dialect that they name.
std::string take_heading(Scanner& scanner) {
  if (scanner.accept("format")) {
    const Span version = scanner.expect_word("the format's number");
    check_format_version(version, text_of(version));
    scanner.expect(";");
  }
  if (!scanner.accept("dialect")) return {};
  std::string name(text_of(scanner.expect_word("the name of a dialect")));
  scanner.expect(";");
  return name;
}

void define(Names& names, Span name, std::uint32_t number) {
  if (!names.emplace(text_of(name), number).second) {
    throw InputError(name, fmt::format("`{}` is defined twice", text_of(name)));
  }
}

std::uint32_t look_up(const Names& names, Span name) {
  const auto found = names.find(text_of(name));
  if (found != names.end()) return found->second;
  std::vector<std::string> known;
  for (const auto& entry : names) known.emplace_back(entry.first);
  std::ranges::sort(known);
  throw InputError(name, fmt::format("`{}` is not defined", text_of(name)),
                   did_you_mean(text_of(name), known));
}

class Reader {
 public:
  explicit Reader(Module& module) : module_(module), scanner_(*module.source), typing_(module) {}

  void read() {
    take_heading(scanner_);
    while (!scanner_.peek().empty()) read_function();
    for (Module::Callee& callee : module_.callees) {
      const auto found = functions_.find(callee.name);
      if (found != functions_.end()) callee.function = found->second;
    }
    for (std::size_t i = 0; i < mentions_.size(); ++i) {
      settle_labels(module_.functions[i], labels_[i]);
      settle(module_.functions[i], mentions_[i]);
    }
  }

 private:
  Function& function() { return module_.functions.back(); }

  Type read_type() {
    const Span name = scanner_.expect_word("a type");
    return type_named(name, text_of(name));
  }

  Type type_named(Span span, std::string_view name) const {
    if (std::optional<Type> type = parse_type(name)) {
      if (module_.rules->is_untyped && type->kind == TypeKind::Float) type->kind = TypeKind::Int;
      return *type;
    }
    throw InputError(span, fmt::format("`{}` is not a type", name),
                     "types are like `bool`, `i32`, `f32`, `v4i32` and `ptr`");
  }

  void read_function() {
    scanner_.expect("func");
    module_.functions.emplace_back().name = scanner_.expect_name('@', "a function's `@name`");
    define(functions_, function().name, mentions_.size());
    mentions_.emplace_back();
    labels_.emplace_back();
    scanner_.expect("(");
    read_list(")", [&] {
      function().spans.push_back(scanner_.expect_name('%', "a parameter's `%name`"));
      scanner_.expect(":");
      function().values.push_back({Kind::Parameter, read_type()});
    });
    function().parameter_count = function().values.size();
    if (scanner_.accept("->")) function().result = read_type();
    scanner_.expect("{");
    if (!scanner_.is_label()) function().blocks.emplace_back();
    while (!scanner_.accept("}")) {
      if (scanner_.is_label()) {
        function().blocks.push_back({scanner_.take(), {}});
        scanner_.take();
      } else {
        read_instruction();
      }
    }
  }

  template <class ReadItem>
  void read_list(std::string_view closer, ReadItem read_item) {
    if (scanner_.accept(closer)) return;
    do {
      read_item();
    } while (scanner_.accept(","));
    scanner_.expect(closer);
  }

  void read_instruction() {
    const bool is_named = scanner_.peek().starts_with('%');
    const Span name = is_named ? scanner_.expect_name('%', "a `%name`") : scanner_.here();
    if (is_named) scanner_.expect("=");
    const Span word = scanner_.expect_word(is_named ? "an operation" : "an instruction or `}`");
    Instruction instruction{.first = static_cast<std::uint32_t>(mentions_.back().size())};
    read_rest(word, instruction);
    instruction.count = mentions_.back().size() - instruction.first;
    if (instruction.block_count() != 0)
      instruction.index = labels_.back().size() - instruction.block_count();
    if (is_named && instruction.type == Type{}) {
      throw InputError(name, fmt::format("this `{}` has no result to name", text_of(word)));
    }
    if (!is_named && instruction.type != Type{} && instruction.kind != Kind::Call) {
      throw InputError(word, fmt::format("the result of `{}` needs a name", text_of(word)),
                       fmt::format("write `%name = {} ...`", text_of(word)));
    }
    function().blocks.back().code.push_back(function().values.size());
    function().values.push_back(instruction);
    function().spans.push_back(name);
  }

  void read_rest(Span word, Instruction& instruction) {
    const std::string_view text = text_of(word);
    if (text == "phi") {
      instruction.kind = Kind::Phi;
      instruction.type = read_type();
      do {
        scanner_.expect("[");
        read_operand();
        scanner_.expect(",");
        read_label();
        scanner_.expect("]");
      } while (scanner_.accept(","));
    } else if (text == "load") {
      instruction.kind = Kind::Load;
      instruction.type = read_type();
      read_operand();
    } else if (text == "store") {
      instruction.kind = Kind::Store;
      read_operand();
      scanner_.expect(",");
      read_operand();
    } else if (text == "call") {
      read_call(instruction);
    } else if (text == "jump") {
      instruction.kind = Kind::Jump;
      read_label();
    } else if (text == "br") {
      instruction.kind = Kind::Branch;
      read_operand();
      for (int i = 0; i < 2; ++i) {
        scanner_.expect(",");
        read_label();
      }
    } else if (text == "ret") {
      instruction.kind = Kind::Return;
      if (!scanner_.is_on_new_line() && scanner_.peek() != "}" && !scanner_.is_label()) {
        read_operand();
      }
    } else {
      read_operation(word, instruction);
    }
  }

  void read_call(Instruction& instruction) {
    instruction.kind = Kind::Call;
    if (!scanner_.accept("void") && scanner_.is_word()) instruction.type = read_type();
    const std::string_view name = text_of(scanner_.expect_name('@', "a function's `@name`"));
    const auto [entry, is_new] = callees_.emplace(name, module_.callees.size());
    if (is_new) module_.callees.push_back({name, runtime::kNone});
    instruction.index = entry->second;
    scanner_.expect("(");
    read_list(")", [&] { read_operand(); });
  }

  void read_operation(Span word, Instruction& instruction) {
    const RuleSet& rules = *module_.rules;
    const std::optional<OpId> op = rules.find_operation(text_of(word));
    if (!op || !rules.operations[*op].is_instruction) fail_on_operation(word, op.has_value());
    instruction.kind = Kind::Operation;
    instruction.index = *op;
    if (scanner_.accept("[")) read_list("]", [&] { instruction.flags |= read_flag(*op); });
    instruction.type = read_type();
    const Operation& operation = rules.operations[*op];
    if (operation.is_sized && text_of(word) != operation.name &&
        text_of(word) != operation.name_at(instruction.type)) {
      throw InputError(
          word, fmt::format("`{}` cannot give `{}`", text_of(word), type_name(instruction.type)));
    }
    if (operation.body.inputs.empty()) return;
    do {
      read_operand();
    } while (scanner_.accept(","));
  }

  [[noreturn]] void fail_on_operation(Span word, bool is_def) const {
    if (is_def) {
      throw InputError(word, fmt::format("`{}` is a `def`, not an instruction", text_of(word)),
                       "write out the operations that it stands for");
    }
    std::vector<std::string> known = {"phi", "load", "store", "call", "jump", "br", "ret"};
    for (const Operation& op : module_.rules->operations) {
      if (op.is_instruction) known.push_back(op.name);
    }
    throw InputError(word,
                     fmt::format("the dialect `{}` has no operation `{}`", module_.rules->dialect,
                                 text_of(word)),
                     did_you_mean(text_of(word), known));
  }

  FlagSet read_flag(OpId op) {
    const Span name = scanner_.expect_word("a flag");
    const std::vector<std::string>& names = module_.rules->flag_names;
    const auto found = std::ranges::find(names, text_of(name));
    const FlagSet flag = found == names.end() ? 0 : FlagSet{1} << (found - names.begin());
    if ((flag & module_.rules->operations[op].flags) != 0) return flag;
    if (text_of(name) == "approx") return runtime::kApproxFlag;
    throw InputError(name, fmt::format("`{}` has no flag `{}` in the dialect `{}`",
                                       module_.rules->operations[op].name, text_of(name),
                                       module_.rules->dialect));
  }

  void read_label() { labels_.back().push_back(scanner_.expect_word("a block's label")); }

  void read_operand() {
    Mention mention{scanner_.here(), {}, {static_cast<std::uint32_t>(lanes_.size()), 0}};
    if (scanner_.peek().starts_with('%')) {
      scanner_.take();
      mentions_.back().push_back(mention);
      return;
    }
    if (scanner_.accept("[")) {
      read_list("]", [&] { lanes_.push_back(scanner_.expect_word("a literal")); });
    } else {
      lanes_.push_back(scanner_.expect_word("a `%name` or a literal"));
    }
    mention.lanes.count = lanes_.size() - mention.lanes.first;
    if (mention.lanes.count == 0 || mention.lanes.count > kMaxLanes) {
      throw InputError(mention.span, fmt::format("a vector has 2 to {} lanes", kMaxLanes));
    }
    mention.type = open_type(mention.lanes.count);
    if (scanner_.peek().starts_with('@')) {
      const Span suffix = scanner_.take();
      mention.type = type_named(suffix, text_of(suffix).substr(1));
    }
    mentions_.back().push_back(mention);
  }

  static void settle_labels(Function& settled, const std::vector<Span>& labels) {
    Names blocks;
    for (BlockId id = 0; id < settled.blocks.size(); ++id) {
      define(blocks, settled.blocks[id].name, id);
    }
    for (const Span label : labels) settled.block_links.push_back(look_up(blocks, label));
  }

  void settle(Function& settled, const std::vector<Mention>& mentions) {
    std::pmr::monotonic_buffer_resource memory;
    Names values(settled.spans.size(), &memory);

    for (ValueId id = 0; id < settled.spans.size(); ++id) {
      if (text_of(settled.spans[id]).starts_with('%')) define(values, settled.spans[id], id);
    }

    constant_numbers_.clear();
    constants_.clear();
    settled.links.resize(mentions.size());
    std::vector<Type> types;
    for (ValueId id = settled.parameter_count; id < settled.spans.size(); ++id) {
      const Instruction instruction = settled.values[id];
      const std::span<const Mention> own = std::span(mentions).subspan(instruction.first);
      const std::span<std::uint32_t> links = std::span(settled.links).subspan(instruction.first);
      types.clear();
      for (std::size_t i = 0; i < instruction.count; ++i) {
        if (own[i].lanes.count == 0) links[i] = look_up(values, own[i].span);
        types.push_back(own[i].lanes.count == 0 ? settled.values[links[i]].type : own[i].type);
      }
      typing_.infer(settled, instruction, types);
      for (std::size_t i = 0; i < instruction.count; ++i) {
        if (own[i].lanes.count != 0) links[i] = constant(settled, instruction, own[i], types[i]);
      }
    }
  }

  // Equal constants are one value.
  ValueId constant(Function& settled, const Instruction& user, const Mention& literal, Type type) {
    // `true` and `1.5` say more than the default does, where the place leaves the type open.
    const Type evident = evident_type(text_of(lanes_[literal.lanes.first]));
    if (is_open(literal.type) && !is_open(evident) && type.element() == Type::integer(32) &&
        user.kind != Kind::Phi && !(module_.rules->is_untyped && evident.kind == TypeKind::Float)) {
      type = evident.with_lanes(type.lanes);
    }
    if (literal.lanes.count != 1 && literal.lanes.count != type.lanes) {
      throw InputError(literal.span, fmt::format("{} lanes do not make a `{}`", literal.lanes.count,
                                                 type_name(type)));
    }
    bits_.clear();
    std::uint32_t number = constant_numbers_.intern(runtime::pair_of(1, 0), type.key());
    for (unsigned i = 0; i < type.lanes; ++i) {
      const Span lane = lanes_[literal.lanes.first + i % literal.lanes.count];
      const std::optional<Wide> bits =
          parse_lane(text_of(lane), type.element(), module_.rules->is_untyped);
      if (!bits) {
        throw InputError(
            lane,
            fmt::format("`{}` is not a literal of the type `{}`", text_of(lane),
                        type_name(type.element())),
            "a value's name starts with `%`, and a literal may give its type: `5@i64`");
      }
      bits_.push_back(*bits);
      number = constant_numbers_.intern(number, low_half(*bits));
      if (type.width > 64) number = constant_numbers_.intern(number, high_half(*bits));
    }
    if (number >= constants_.size()) constants_.resize(number + 1, kNoValue);
    if (constants_[number] == kNoValue) constants_[number] = settled.add_constant(type, bits_);
    return constants_[number];
  }

  Module& module_;
  Scanner scanner_;
  Typing typing_;

  Names functions_;
  Names callees_;
  std::vector<std::vector<Mention>> mentions_;  // of each function, laid out like its links
  std::vector<std::vector<Span>> labels_;       // likewise, like its block links
  std::vector<Span> lanes_;
  runtime::Interner constant_numbers_;
  std::vector<ValueId> constants_;
  std::vector<Wide> bits_;
};

}  // namespace

std::string named_dialect(const SourceFile& source) {
  Scanner scanner(source);
  return take_heading(scanner);
}

Module read_module(Source source, const RuleSet& rules) {
  Module module{&rules, std::move(source)};
  Reader(module).read();
  check_module(module);
  return module;
}

}  // namespace surefold::ir
