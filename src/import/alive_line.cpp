#include "import/alive_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "support/text.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using syntax::list;
using Written = syntax::Expr;
using Names = std::map<std::string_view, std::string_view>;

constexpr std::size_t kLongestLine = 2000;

struct BinaryOperator {
  std::string_view spelling;
  unsigned precedence;
  std::string_view function;  // none where the rule language has the same operator
};

constexpr unsigned kComparison = 3;

// A spelling comes before those that it starts with.
constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({
    {"||", 1},
    {"&&", 2},
    {"u>>", 7, "alive.lshr"},
    {">>", 7, "alive.ashr"},
    {"<<", 7, "alive.shl"},
    {"==", 3},
    {"!=", 3},
    {"u<=", 3, "ule"},
    {"u>=", 3, "uge"},
    {"u<", 3, "ult"},
    {"u>", 3, "ugt"},
    {"<=", 3, "ile"},
    {">=", 3, "ige"},
    {"<", 3, "ilt"},
    {">", 3, "igt"},
    {"|", 4},
    {"^", 5},
    {"&", 6},
    {"+", 8},
    {"-", 8},
    {"*", 9},
    {"/u", 9, "alive.udiv"},
    {"/", 9, "alive.sdiv"},
    {"%u", 9, "alive.urem"},
    {"%", 9, "alive.srem"},
});

const Names kFunctions = {{"abs", "iabs"},          {"max", "imax"},           {"min", "imin"},
                          {"umax", "umax"},         {"umin", "umin"},          {"zext", "zext"},
                          {"sext", "sext"},         {"trunc", "trunc"},        {"width", "width"},
                          {"hasOneUse", "one_use"}, {"isConstant", "is_const"}};
const Names kOperators = {{"add", "+"},      {"sub", "-"},   {"mul", "*"}, {"shl", "<<"},
                          {"and", "&"},      {"or", "|"},    {"xor", "^"}, {"icmp eq", "=="},
                          {"icmp ne", "!="}, {"select", "?"}};
const Names kInstructions = {{"udiv", "udiv"},
                             {"sdiv", "idiv"},
                             {"urem", "umod"},
                             {"srem", "irem"},
                             {"lshr", "ushr"},
                             {"ashr", "ishr"},
                             {"icmp ult", "ult"},
                             {"icmp ule", "ule"},
                             {"icmp ugt", "ugt"},
                             {"icmp uge", "uge"},
                             {"icmp slt", "ilt"},
                             {"icmp sle", "ile"},
                             {"icmp sgt", "igt"},
                             {"icmp sge", "ige"},
                             {"zext", "zext"},
                             {"sext", "sext"},
                             {"trunc", "trunc"},
                             {"ZExtOrTrunc", "alive.ZExtOrTrunc"},
                             {"bitcast", "bitcast"},
                             {"freeze", "freeze"},
                             {"ctpop", "popcount"},
                             {"bswap", "bswap"},
                             {"bitreverse", "bitreverse"},
                             {"fshl", "fshl"},
                             {"fshr", "fshr"},
                             {"umin", "umin"},
                             {"umax", "umax"},
                             {"smin", "imin"},
                             {"smax", "imax"},
                             {"uadd_sat", "uadd_sat"},
                             {"usub_sat", "usub_sat"},
                             {"sadd_sat", "iadd_sat"},
                             {"ssub_sat", "isub_sat"},
                             {"fadd", "fadd"},
                             {"fsub", "fsub"},
                             {"fmul", "fmul"},
                             {"fdiv", "fdiv"},
                             {"fneg", "fneg"},
                             {"fabs", "fabs"},
                             {"fcmp oeq", "feq"},
                             {"fcmp une", "fne"},
                             {"fcmp olt", "flt"},
                             {"fcmp oge", "fge"},
                             {"fptosi", "f2i"},
                             {"fptoui", "f2u"},
                             {"sitofp", "i2f"},
                             {"uitofp", "u2f"}};
const Names kFloatTypes = {{"half", "f16"}, {"float", "f32"}, {"double", "f64"}};
constexpr auto kFlags = std::to_array<std::string_view>(
    {"nsw", "nuw", "exact", "disjoint", "nneg", "nnan", "ninf", "nsz"});

class LineReader {
 public:
  explicit LineReader(Span line) : line_(line), text_(text_of(line)) {
    if (text_.size() > kLongestLine)
      throw InputError(line, fmt::format("a line has at most {} characters", kLongestLine));
  }

  AliveInstruction instruction() {
    if (!rest().starts_with('%')) {
      if (peek_word().empty()) fail("an instruction");
      throw AliveUnsupported{fmt::format("`{}` is not modelled", peek_word())};
    }
    const Written result = atom();
    expect("=");
    Written value = operation();
    finish();
    return {{result.text, result.span}, std::move(value)};
  }

  Written precondition() {
    Written condition = expression(1);
    finish();
    return condition;
  }

 private:
  std::string_view rest() {
    at_ = std::min(text_.find_first_not_of(" \t", at_), text_.size());
    return text_.substr(at_);
  }

  Span here(std::size_t length = 1) {
    rest();
    return span_of(*line_.file, text_.substr(at_, length));
  }

  std::string_view peek_word() {
    const std::string_view text = rest();
    return text.substr(0, std::ranges::find_if_not(text, continues_name) - text.begin());
  }

  std::string_view take_word() {
    const std::string_view word = peek_word();
    at_ += word.size();
    return word;
  }

  bool accept(std::string_view symbol) {
    const bool is_next = rest().starts_with(symbol);
    if (is_next) at_ += symbol.size();
    return is_next;
  }

  [[noreturn]] void fail(std::string_view expected) {
    throw InputError(here(), fmt::format("expected {}", expected));
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) fail(fmt::format("`{}`", symbol));
  }

  void finish() {
    if (!rest().empty()) fail("the end of the line");
  }

  // As in `zext Ty %x`: a capital that starts no constant and no call.
  bool is_type_variable(std::string_view word) {
    return !word.empty() && std::isupper(static_cast<unsigned char>(word[0])) != 0 &&
           word[0] != 'C' && !rest().substr(word.size()).starts_with('(');
  }

  std::string optional_type() {
    if (rest().starts_with('<') || rest().starts_with('[') || rest().starts_with('*')) {
      throw AliveUnsupported{"vectors, arrays and pointers are not read from this format"};
    }
    const std::string_view word = peek_word();
    const bool is_integer = word.size() > 1 && word[0] == 'i' &&
                            word.find_first_not_of("0123456789", 1) == std::string_view::npos;
    if (!is_integer && is_type_variable(word)) return std::string(take_word());
    if (!is_integer && !kFloatTypes.contains(word) && word != "ptr") return {};
    take_word();
    if (word == "ptr" || accept("*")) throw AliveUnsupported{"pointers are not modelled"};
    if (is_integer && !parse_type(word))
      throw AliveUnsupported{fmt::format("`{}` is not from 1 to 128 bits wide", word)};
    return std::string(is_integer ? word : kFloatTypes.at(word));
  }

  Written typed_operand() {
    std::string type = optional_type();
    Written operand = expression(kComparison + 1);
    operand.type = std::move(type);
    return operand;
  }

  std::vector<std::string> flags() {
    std::vector<std::string> all;
    while (std::ranges::count(kFlags, peek_word()) != 0) all.emplace_back(take_word());
    if (peek_word() == "fast" || peek_word() == "samesign")
      throw AliveUnsupported{fmt::format("the flag `{}` is not modelled", peek_word())};
    return all;
  }

  Written operation() {
    const std::size_t start = at_;
    const Span span = here(peek_word().size());
    std::string name(take_word());
    const bool is_value = name.empty() || name[0] == 'C' || is_digit(name[0]) || name == "true" ||
                          name == "false" || parse_type(name) || text_.substr(at_).starts_with('(');
    if (is_value) {
      at_ = start;
      return typed_operand();
    }
    std::vector<std::string> written_flags = flags();
    if (name == "icmp" || name == "fcmp") name += fmt::format(" {}", take_word());
    const bool is_operator = kOperators.contains(name);
    if (!is_operator && !kInstructions.contains(name))
      throw AliveUnsupported{fmt::format("`{}` is not modelled", name)};
    std::vector<Written> operands = list(typed_operand());
    while (accept(",")) operands.push_back(typed_operand());
    if (is_operator && operands.size() != (name == "select" ? 3 : 2)) {
      throw InputError(span, fmt::format("`{}` does not take {} operands", name, operands.size()));
    }
    Written call =
        is_operator ? syntax::apply(kOperators.at(name), std::move(operands), span)
                    : syntax::call(std::string(kInstructions.at(name)), std::move(operands), span);
    call.flags = std::move(written_flags);
    if (peek_word() == "to") {
      take_word();
      call.type = optional_type();
    }
    return call;
  }

  // `%u` is a register where a name goes on.
  const BinaryOperator* next_operator() {
    const std::string_view text = rest();
    for (const BinaryOperator& candidate : kBinaryOperators) {
      const std::size_t size = candidate.spelling.size();
      const bool starts_word = candidate.spelling.ends_with('u') && size < text.size() &&
                               std::islower(static_cast<unsigned char>(text[size])) != 0;
      if (text.starts_with(candidate.spelling) && !starts_word) return &candidate;
    }
    return nullptr;
  }

  // `a < b < c` is `a < b && b < c`.
  Written expression(unsigned weakest) {
    Written left = unary();
    std::optional<Written> compared;
    for (const BinaryOperator* found = next_operator();
         found != nullptr && found->precedence >= weakest; found = next_operator()) {
      const Span span = here(found->spelling.size());
      at_ += found->spelling.size();
      count_part();
      Written right = expression(found->precedence + 1);
      const auto make = [&](Written first) {
        return found->function.empty()
                   ? syntax::apply(found->spelling, list(std::move(first), right), span)
                   : syntax::call(std::string(found->function), list(std::move(first), right),
                                  span);
      };
      if (found->precedence == kComparison && compared) {
        count_copy(*compared);
        left = syntax::apply("&&", list(std::move(left), make(*compared)), span);
      } else {
        left = make(std::move(left));
      }
      compared = found->precedence == kComparison ? std::optional(std::move(right)) : std::nullopt;
    }
    return left;
  }

  void count_part() {
    if (++parts_ > syntax::kDeepestNesting)
      throw InputError(here(), "this line has too many parts");
  }

  void count_copy(const Written& expr) {
    count_part();
    for (const Written& operand : expr.operands) count_copy(operand);
  }

  Written unary() {
    count_part();
    const Span span = here();
    if (accept("!")) return syntax::apply("!", list(expression(kComparison)), span);
    if (accept("~")) return syntax::apply("~", list(unary()), span);
    if (!accept("-")) return atom();
    Written operand = unary();
    if (operand.form == syntax::Form::Number && !operand.literal.negative)
      return syntax::number("-" + operand.text, span);
    return syntax::apply("-", list(std::move(operand)), span);
  }

  Written atom() {
    if (accept("(")) {
      Written inner = expression(1);
      expect(")");
      return inner;
    }
    Span span = here();
    const bool is_register = accept("%");
    const std::string word(take_word());
    span.length = word.size() + (is_register ? 1 : 0);
    if (word.empty()) fail("a value");
    if (is_register) return syntax::name("%" + word, span);
    if (is_digit(word[0])) return syntax::number(word, span);
    if (word == "true" || word == "false") return syntax::boolean(word == "true", span);
    if (accept("(")) return function(word, span);
    if (word == "undef" || word == "poison" || word == "null")
      throw AliveUnsupported{fmt::format("`{}` is not modelled", word)};
    if (word[0] != 'C')
      throw InputError(span, fmt::format("unknown name `{}`", word),
                       "a register starts with `%`, and a constant with `C`");
    return syntax::name(word, span);
  }

  Written function(const std::string& name, Span span) {
    std::vector<Written> arguments = list(typed_operand());
    while (accept(",")) arguments.push_back(typed_operand());
    expect(")");
    return syntax::call(
        kFunctions.contains(name) ? std::string(kFunctions.at(name)) : "alive." + name,
        std::move(arguments), span);
  }

  Span line_;
  std::string_view text_;
  std::size_t at_ = 0;
  unsigned parts_ = 0;
};

}  // namespace

AliveInstruction read_alive_instruction(Span line) { return LineReader(line).instruction(); }

syntax::Expr read_alive_precondition(Span line) { return LineReader(line).precondition(); }

}  // namespace surefold
