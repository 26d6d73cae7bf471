// Lists small expressions over the rule's inputs, one for each behaviour on the examples; compares
// them in pairs, which gives atoms as sets of examples; and joins a few atoms with `&&` or `||`.
#include "explain/guess_condition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <set>
#include <unordered_set>

#include "runtime/primitives.hpp"

namespace surefold {
namespace {

using enum Primitive;
using Examples = std::bitset<kMostExamples>;
using Words = std::vector<std::uint64_t>;

constexpr std::size_t kMostWords = 400;
constexpr unsigned kLargestAtom = 6;
constexpr std::size_t kMostFirstAtoms = 100;

struct Word {
  std::string text;  // in parentheses unless it binds tightly
  unsigned size;
  Words values;
  bool reads_input;
};

struct Formula {
  std::string text;
  unsigned size;
  Examples holds;
};

std::string bare(const Word& word) {
  return word.text.starts_with('(') && word.text.ends_with(')')
             ? word.text.substr(1, word.text.size() - 2)
             : word.text;
}

class Atoms {
 public:
  Atoms(const RuleSet& rules, const Rule& rule, const Evidence& evidence)
      : rule_(rule), evidence_(evidence), examples_(evidence.examples()) {
    std::set<unsigned> slots;
    for (const std::size_t input : evidence.readable()) {
      if (!slots.insert(rule.body.inputs[input].type.element).second) continue;
      first_ = input;
      words_.clear();
      seen_words_.clear();
      add_inputs();
      const Type type = examples_[0].types[input];
      if (type.kind == TypeKind::Float) {
        add_float_atoms();
      } else if (!rule.body.element_slots[rule.body.inputs[input].type.element].is_open() &&
                 type.width == 1) {
        for (const Word& word : words_)
          add_both(word.text, "!" + word.text, 1,
                   [&](std::size_t i) { return word.values[i] != 0; });
      } else {
        add_integer_words(rules.is_untyped);
        add_integer_atoms();
      }
    }
    std::ranges::stable_sort(all, {}, &Formula::size);
    std::unordered_set<Examples> seen;
    std::erase_if(all, [&](const Formula& atom) {
      return atom.holds.none() || !seen.insert(atom.holds).second;
    });
  }

  std::vector<Formula> all;

 private:
  unsigned width(std::size_t example) const { return examples_[example].types[first_].width; }

  template <class Compute>
  void add_word(std::string text, unsigned size, bool reads_input, Compute compute) {
    Words values(examples_.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = compute(i) & ones<std::uint64_t>(width(i));
    if (words_.size() < kMostWords && seen_words_.insert(values).second) {
      words_.push_back({std::move(text), size, std::move(values), reads_input});
    }
  }

  template <class Holds>
  void add_both(std::string text, std::string denial, unsigned size, Holds holds) {
    Examples truth;
    Examples falsehood;
    for (std::size_t i = 0; i < examples_.size(); ++i) (holds(i) ? truth : falsehood)[i] = true;
    all.push_back({std::move(text), size, truth});
    all.push_back({std::move(denial), size, falsehood});
  }

  void add_inputs() {
    const std::vector<surefold::Input>& inputs = rule_.body.inputs;
    for (const std::size_t input : evidence_.readable()) {
      if (inputs[input].type.element != inputs[first_].type.element) continue;
      add_word(inputs[input].name, 1, true,
               [&](std::size_t i) { return examples_[i].values[input]; });
    }
  }

  void add_integer_words(bool is_untyped) {
    const std::size_t inputs = words_.size();
    const surefold::Input& first = rule_.body.inputs[first_];
    for (const int value : {0, 1, -1})
      add_word(std::to_string(value), 1, false, [&](std::size_t) { return value; });
    for (const Expr& expr : rule_.body.exprs) {
      if (expr.kind != ExprKind::Literal || expr.literal.is_float || expr.literal.negative ||
          expr.type.element != first.type.element)
        continue;
      const Wide value = expr.literal.magnitude;
      add_word(value < 256 ? fmt::format("{}", value) : fmt::format("{:#x}", value), 1, false,
               [&](std::size_t) { return low_half(value); });
    }
    const std::string its_width = fmt::format("width({})", first.name);
    add_word(its_width, 2, false, [&](std::size_t i) { return width(i); });
    add_word(fmt::format("({} - 1)", its_width), 2, false,
             [&](std::size_t i) { return width(i) - 1; });
    if (!is_untyped)
      add_word("int_min()", 2, false,
               [&](std::size_t i) { return std::uint64_t{1} << (width(i) - 1); });

    for (std::size_t x = 0; x < inputs; ++x) {
      const Word a = words_[x];
      const auto unary = [&](std::string text, unsigned size, auto compute) {
        add_word(std::move(text), size, true,
                 [&](std::size_t i) { return compute(a.values[i], width(i)); });
      };
      unary("~" + a.text, 2, [](auto v, unsigned) { return ~v; });
      unary("-" + a.text, 2, [](auto v, unsigned) { return -v; });
      unary(fmt::format("({} + 1)", a.text), 3, [](auto v, unsigned) { return v + 1; });
      unary(fmt::format("({} & ({} - 1))", a.text, its_width), 3,
            [](auto v, unsigned w) { return v & (w - 1); });
      unary(fmt::format("clz({})", a.text), 3,
            [](auto v, unsigned w) { return w - bit_length(v); });
      unary(fmt::format("ctz({})", a.text), 3,
            [](auto v, unsigned w) { return trailing_zeros(v, w); });
      for (std::size_t y = 0; y < inputs; ++y) {
        if (x != y) add_binary_words(a, Word(words_[y]));
      }
    }
  }

  void add_binary_words(const Word& a, const Word& b) {
    const auto binary = [&](const char* form, unsigned size, auto compute) {
      add_word(fmt::format(fmt::runtime(form), a.text, b.text), size, true,
               [&](std::size_t i) { return compute(a.values[i], b.values[i], width(i)); });
    };
    binary("({} & {})", 3, [](auto x, auto y, unsigned) { return x & y; });
    binary("({} | {})", 3, [](auto x, auto y, unsigned) { return x | y; });
    binary("({} + {})", 3, [](auto x, auto y, unsigned) { return x + y; });
    binary("({} << {})", 3, [](auto x, auto y, unsigned w) { return x << y % w; });
    binary("ushr({}, {})", 3, [](auto x, auto y, unsigned w) { return x >> y % w; });
    binary("(~{} & {})", 4, [](auto x, auto y, unsigned) { return ~x & y; });
    binary("uadd_sat({}, {})", 4,
           [](auto x, auto y, unsigned w) { return low_half(std::min(Wide{x} + y, ones(w))); });
    binary("umod({}, {})", 4, [](auto x, auto y, unsigned) { return y == 0 ? 0 : x % y; });
  }

  void add_integer_atoms() {
    for (const Word& a : words_) {
      if (a.reads_input) {
        add_both(fmt::format("is_pow2({})", bare(a)), fmt::format("!is_pow2({})", bare(a)),
                 a.size + 1, [&](std::size_t i) { return count_ones(a.values[i]) == 1; });
      }
      for (const Word& b : words_) {
        const unsigned size = a.size + b.size;
        if (&a == &b || (!a.reads_input && !b.reads_input) || size > kLargestAtom) continue;
        const auto compare = [&](Primitive primitive, const char* form, const char* denial,
                                 unsigned extra) {
          const bool is_infix = primitive == Eq;
          const auto spelled = [&](const char* spelling) {
            return fmt::format(fmt::runtime(spelling), is_infix ? a.text : bare(a),
                               is_infix ? b.text : bare(b));
          };
          add_both(spelled(form), spelled(denial), size + extra, [&](std::size_t i) {
            return evaluate<std::uint64_t>(primitive, 1, width(i), a.values[i], b.values[i]) != 0;
          });
        };
        if (a.reads_input && (!b.reads_input || &a < &b)) compare(Eq, "{} == {}", "{} != {}", 0);
        compare(Ult, a.reads_input ? "ult({}, {})" : "ugt({1}, {0})",
                a.reads_input ? "uge({}, {})" : "ule({1}, {0})", 1);
        compare(Slt, a.reads_input ? "ilt({}, {})" : "igt({1}, {0})",
                a.reads_input ? "ige({}, {})" : "ile({1}, {0})", 1);
      }
    }
  }

  void add_float_atoms() {
    const auto run = [&](Primitive primitive, std::size_t i, std::uint64_t a, std::uint64_t b) {
      return evaluate<std::uint64_t>(primitive, 1, width(i), a, b) != 0;
    };
    for (const Word& a : words_) {
      const auto atom = [&](const char* form, unsigned size, auto holds) {
        const std::string text = fmt::format(fmt::runtime(form), a.text);
        add_both(text, "!" + text, size, [&](std::size_t i) { return holds(i, a.values[i]); });
      };
      atom("feq({0}, {0})", 2, [&](auto i, auto v) { return run(FEq, i, v, v); });
      atom("fne({}, 0.0)", 2, [&](auto i, auto v) { return !run(FEq, i, v, 0); });
      atom("fge({}, 0.0)", 3,
           [&](auto i, auto v) { return run(FEq, i, v, 0) || run(FLt, i, 0, v); });
      atom("flt(0.0, {})", 3, [&](auto i, auto v) { return run(FLt, i, 0, v); });
      atom("flt({}, 0.0)", 3, [&](auto i, auto v) { return run(FLt, i, v, 0); });
      atom("flt(fabs({}), inf)", 4, [&](auto i, auto v) {
        return (v & ones(width(i) - 1)) < FloatFormat{width(i)}.infinity();
      });
    }
  }

  const Rule& rule_;
  const Evidence& evidence_;
  const std::vector<Example>& examples_;
  std::size_t first_ = 0;  // the first input of the type that is being worked on
  std::vector<Word> words_;
  std::set<Words> seen_words_;
};

class Chooser {
 public:
  explicit Chooser(const Evidence& evidence) {
    for (std::size_t i = 0; i < evidence.examples().size(); ++i)
      (evidence.examples()[i].is_right ? right_ : wrong_)[i] = true;
  }

  std::optional<std::string> choose(const std::vector<Formula>& atoms) {
    for (const Formula& atom : atoms) consider(atom.holds, atom.size, [&] { return atom.text; });
    std::vector<const Formula*> promising;
    promising.reserve(atoms.size());
    for (const Formula& atom : atoms) promising.push_back(&atom);
    const auto take_best = [&](auto score) {
      std::vector<std::pair<double, const Formula*>> scored;
      scored.reserve(promising.size());
      for (const Formula* atom : promising) scored.emplace_back(-score(*atom), atom);
      std::ranges::stable_sort(scored, {}, [](const auto& entry) { return entry.first; });
      scored.resize(std::min(scored.size(), kMostFirstAtoms));
      return scored;
    };
    // A part of a conjunction should keep the right examples, and one of a disjunction has no
    // wrong one.
    for (const auto& [score, first] : take_best([&](const Formula& atom) {
           return 4.0 * share(atom, right_) - share(atom, wrong_);
         })) {
      for (const Formula& second : atoms) {
        consider(first->holds & second.holds, first->size + second.size + 1,
                 [&, first = first] { return first->text + " && " + second.text; });
      }
    }
    std::erase_if(promising, [&](const Formula* atom) { return (atom->holds & wrong_).any(); });
    for (const auto& [score, first] :
         take_best([&](const Formula& atom) { return share(atom, right_); })) {
      for (const Formula* second : promising) {
        consider(first->holds | second->holds, first->size + second->size + 2,
                 [&, first = first] { return first->text + " || " + second->text; });
      }
    }
    return best_;
  }

 private:
  static double share(const Formula& atom, const Examples& of) {
    return static_cast<double>((atom.holds & of).count()) / static_cast<double>(of.count() + 1);
  }

  // A larger condition must earn its size, unless it is the one that admits every right example.
  template <class Text>
  void consider(const Examples& holds, unsigned size, Text text) {
    constexpr double kPriceOfSize = 0.02;
    if ((holds & wrong_).any() || (holds & right_).none()) return;
    const bool is_whole = (holds & right_) == right_;
    const double score = share({{}, 0, holds}, right_) + (is_whole ? 1 : 0) - kPriceOfSize * size;
    if (best_ && score <= best_score_) return;
    best_ = text();
    best_score_ = score;
  }

  Examples right_;
  Examples wrong_;
  std::optional<std::string> best_;
  double best_score_ = 0;
};

}  // namespace

std::optional<std::string> guess_condition(const RuleSet& rules, const Rule& rule,
                                           const Evidence& evidence) {
  if (std::ranges::none_of(evidence.examples(), &Example::is_right)) return std::nullopt;
  return Chooser(evidence).choose(Atoms(rules, rule, evidence).all);
}

}  // namespace surefold
