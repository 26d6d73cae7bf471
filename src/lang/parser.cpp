#include "lang/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "lang/expression_parser.hpp"
#include "support/format_version.hpp"

namespace surefold {
namespace {

using namespace syntax;

const std::vector<std::string> kItemKeywords = {"rule",    "approx",  "op",     "def",
                                                "feature", "phase",   "when",   "for",
                                                "import",  "dialect", "widths", "from"};

class Parser : ExpressionParser {
 public:
  Parser(const SourceFile& source, std::vector<Diagnostic>& errors)
      : ExpressionParser(source), errors_(errors) {}

  // Nothing after the version of another format is read.
  std::vector<Item> file() {
    std::vector<Item> all;
    if (at("format")) {
      const Span first = take().span;
      if (peek().kind != TokenKind::Number) fail_expecting("the format's number");
      check_format_version(peek().span, peek().text);
      take();
      expect(";");
      all.push_back({FormatVersion{}, span_from(first)});
    }
    return items(false, std::move(all));
  }

 private:
  Span span_from(Span first) const {
    return {first.file, first.offset,
            previous().span.offset + previous().span.length - first.offset};
  }

  std::vector<Item> items(bool is_in_block, std::vector<Item> all = {}) {
    while (peek().kind != TokenKind::End && !(is_in_block && at("}")) &&
           errors_.size() < kMostErrors) {
      const Token& first = peek();
      const Token& second = peek(1);
      try {
        all.push_back({content(is_in_block), span_from(first.span)});
      } catch (const InputError& error) {
        errors_.push_back(error.diagnostics().front());
        if (first.text == "op" || first.text == "def") {
          all.push_back(
              {Definition{.name = {std::string(second.text), second.span}, .is_broken = true}});
        }
        if (&peek() == &first) take();
        skip_item();
      }
    }
    return all;
  }

  void skip_item() {
    for (unsigned depth = 0; peek().kind != TokenKind::End; take()) {
      const bool starts_item = peek(1).kind == TokenKind::Name && previous().text != "for" &&
                               !at("when") && std::ranges::count(kItemKeywords, peek().text) != 0 &&
                               peek(1).text != "in";
      if (depth == 0 && (at("}") || starts_item)) return;
      if (at("{")) ++depth;
      if ((at("}") && --depth == 0) || (at(";") && depth == 0)) break;
    }
    take();
  }

  decltype(Item::content) content(bool is_in_block) {
    if (at("approx") && peek(1).text == "op") return ended(definition());
    if (at("rule") || at("approx")) return ended(rule());
    if (at("op") || at("def")) return ended(definition());
    if (at("phase") || at("when") || at("for")) return block();
    if (accept("feature")) return ended(features());
    const bool is_setting = at("dialect") || at("widths") || at("untyped") || at("from");
    if (is_in_block && (is_setting || at("import"))) {
      throw InputError(peek().span,
                       fmt::format("`{}` holds for a whole file, not for a block", peek().text));
    }
    if (is_setting && !settings_.insert(peek().text).second) {
      throw InputError(peek().span, fmt::format("a file has one `{}` line", peek().text));
    }
    if (at("format")) throw InputError(peek().span, "`format` is the first item of a file");
    if (accept("import")) return ended(Import{string("a path in quotes")});
    if (accept("dialect")) return ended(Dialect{expect_name("a dialect's name")});
    if (accept("widths")) return ended(widths());
    if (accept("untyped")) return ended(Untyped{});
    if (accept("from")) return ended(origin());
    fail_expecting("an item such as `rule`, `op` or `def`",
                   did_you_mean(peek().text, kItemKeywords));
  }

  template <class Content>
  Content ended(Content content) {
    expect(";");
    return content;
  }

  Name string(std::string_view what) {
    if (peek().kind != TokenKind::String) fail_expecting(what);
    const Token& token = take();
    return {unquote(token.text), token.span};
  }

  std::vector<Name> names(std::string_view what) {
    return separated(",", [&] { return expect_name(what); });
  }

  Features features() {
    Features declared{names("a feature's name")};
    if (accept("implies")) declared.implied = names("a feature's name");
    return declared;
  }

  unsigned width() {
    if (peek().kind != TokenKind::Number) fail_expecting("a width");
    const Literal literal = number(std::string(peek().text), peek().span).literal;
    if (literal.is_float || literal.magnitude < 1 || literal.magnitude > kMaxWidth)
      fail_expecting("a width from 1 to 128");
    take();
    return static_cast<unsigned>(literal.magnitude);
  }

  Widths widths() {
    Widths all;
    do {
      const unsigned first = width();
      const unsigned last = accept("..") ? width() : first;
      if (last < first) throw InputError(previous().span, "this range is empty");
      for (unsigned each = first; each <= last; ++each) {
        if (std::ranges::count(all.widths, each) == 0) all.widths.push_back(each);
      }
    } while (accept(","));
    return all;
  }

  Origin origin() {
    if (accept("mesa")) return Origin::Mesa;
    if (accept("alive")) return Origin::Alive;
    fail_expecting("`mesa` or `alive`");
  }

  Block block() {
    Nesting nesting(*this);
    nesting.deepen();
    Block block;
    if (accept("phase")) {
      block.names = names("a phase's name");
    } else if (accept("when")) {
      block.kind = Block::Kind::When;
      block.guard = expression();
    } else {
      expect("for");
      block.kind = Block::Kind::For;
      block.names = names("a name");
      expect("in");
      expect("[");
      do {
        block.rows.push_back(row(block.names.size()));
      } while (accept(",") && !at("]"));
      expect("]");
    }
    expect("{");
    block.inside = previous().span.offset + 1;
    block.items = items(true);
    expect("}");
    return block;
  }

  std::vector<syntax::Expr> row(std::size_t size) {
    if (size == 1) return list(expression());
    const Span span = peek().span;
    expect("(");
    std::vector<syntax::Expr> values = separated(",", [&] { return expression(); });
    expect(")");
    if (values.size() != size) {
      throw InputError(span,
                       fmt::format("this row has {} values for {} names", values.size(), size));
    }
    return values;
  }

  std::vector<TypeVariable> type_variables() {
    if (!accept("<")) return {};
    auto variables = separated(",", [&] {
      TypeVariable variable{expect_name("a type variable")};
      expect(":");
      variable.choices = separated("|", [&] { return expect_name("a type or a class"); });
      return variable;
    });
    expect(">");
    return variables;
  }

  Parameter parameter() {
    Parameter parameter;
    parameter.is_constant = accept("#");
    parameter.name = expect_name("a parameter's name");
    expect(":");
    parameter.type = expect_name("a type");
    return parameter;
  }

  Definition definition() {
    Definition definition;
    definition.is_approximate = accept("approx");
    definition.is_instruction = take().text == "op";
    definition.name = expect_name("a name");
    definition.type_variables = type_variables();
    expect("(");
    if (!at(")")) definition.parameters = separated(",", [&] { return parameter(); });
    expect(")");
    expect(":");
    definition.result = expect_name("the result's type");
    definition.is_commutative = definition.is_instruction && accept("commutative");
    definition.is_sized = definition.is_instruction && accept("sized");
    expect("=");
    definition.body = expression();
    while (definition.is_instruction && (at("flag") || edge_kind())) {
      definition.edges.push_back(edge());
    }
    if (accept("where")) definition.requirement = expression();
    return definition;
  }

  std::optional<EdgeKind> edge_kind() const {
    const auto* found = std::ranges::find(kEdgeKeywords, peek().text);
    if (found == kEdgeKeywords.end()) return std::nullopt;
    return static_cast<EdgeKind>(found - kEdgeKeywords.begin());
  }

  syntax::Edge edge() {
    syntax::Edge edge;
    if (accept("flag")) edge.flag = expect_name("a flag's name");
    const std::optional<EdgeKind> kind = edge_kind();
    if (!kind) return edge;
    take();
    edge.kind = *kind;
    if (edge.kind == EdgeKind::Either) edge.alternative = expression();
    expect("if");
    edge.condition = expression();
    return edge;
  }

  syntax::Rule rule() {
    syntax::Rule rule;
    rule.is_approximate = accept("approx");
    expect("rule");
    rule.name = peek().kind == TokenKind::String ? string("") : expect_name("the rule's name");
    rule.type_variables = type_variables();
    expect(":");
    if (at("unsupported") && peek(1).kind == TokenKind::String) {
      take();
      rule.unsupported = string("").text;
      if (rule.unsupported.empty()) throw InputError(previous().span, "the reason is empty");
      return rule;
    }
    rule.pattern = expression();
    expect("=>");
    rule.replacement = expression();
    if (accept("if")) rule.condition = expression();
    if (accept("when")) rule.guard = expression();
    if (at("if")) fail_expecting("`;`", "a rule has one `if`, before its `when`");
    return rule;
  }

  std::vector<Diagnostic>& errors_;
  std::set<std::string_view> settings_;
};

}  // namespace

syntax::File parse(Source source, std::vector<Diagnostic>& errors) {
  std::vector<Item> items = Parser(*source, errors).file();
  return {std::move(source), std::move(items)};
}

}  // namespace surefold
