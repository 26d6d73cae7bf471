#include "synth/windows.hpp"

#include <algorithm>

#include "support/clock.hpp"

namespace surefold {
namespace {

constexpr std::size_t kMostWindowInputs = 4;

Code with_node_replaced(const Code& code, unsigned root, const Code& window,
                        std::vector<unsigned> arguments) {
  Code result{code.inputs, {}};
  std::vector<unsigned> placed;
  for (CodeNode node : code.nodes) {
    for (unsigned& operand : node.operands) operand = placed[operand];
    if (placed.size() == root) {
      for (unsigned& argument : arguments) argument = placed[argument];
      placed.push_back(result.add_code(window, arguments));
    } else {
      placed.push_back(result.add(std::move(node)));
    }
  }
  return result.ending_at(placed.back());
}

// The instructions that lead to `root`, up to `size` of them and nearest first, as code whose
// inputs are the values that they read; `arguments` gets those values' nodes. Only instructions
// that nothing outside the window uses are taken, so replacing the window removes them all.
Code cut_window(const Code& code, unsigned root, unsigned size, std::vector<unsigned>& arguments) {
  std::vector<unsigned> uses_outside(code.nodes.size());
  for (const CodeNode& node : code.nodes) {
    for (const unsigned operand : node.operands) ++uses_outside[operand];
  }
  std::vector<unsigned> members = {root};
  std::vector<bool> is_member(code.nodes.size());
  for (std::size_t next = 0; next < members.size() && next < size; ++next) {
    is_member[members[next]] = true;
    for (const unsigned operand : code.nodes[members[next]].operands) {
      if (--uses_outside[operand] == 0 && code.nodes[operand].is_instruction())
        members.push_back(operand);
    }
  }

  Code window;
  arguments.clear();
  const std::function<unsigned(unsigned)> place = [&](unsigned number) {
    CodeNode node = code.nodes[number];
    if (is_member[number] || node.kind == CodeNode::Kind::Constant) {
      for (unsigned& operand : node.operands) operand = place(operand);
      return window.add(std::move(node));
    }
    const auto input =
        static_cast<unsigned>(std::ranges::find(arguments, number) - arguments.begin());
    if (input == arguments.size()) {
      arguments.push_back(number);
      window.inputs.push_back({std::string(1, static_cast<char>('a' + input % 26)), node.type});
    }
    return window.add_input(input);
  };
  return window.ending_at(place(root));
}

}  // namespace

Code improve_windows(const RuleSet& rules, Code code, const SearchOptions& options) {
  const Deadline deadline(options.timeout_seconds);
  std::vector<Code> tried;
  const auto improve = [&](unsigned root, unsigned size) {
    std::vector<unsigned> arguments;
    const Problem window{cut_window(code, root, size, arguments)};
    if (arguments.size() > kMostWindowInputs || std::ranges::count(tried, window.code) != 0)
      return false;
    SearchOptions limited = options;
    limited.timeout_seconds = deadline.seconds_left();
    try {
      const SearchResult result = search_whole(rules, window, limited);
      if (result.code != window.code) {
        code = with_node_replaced(code, root, result.code, arguments);
        return true;
      }
    } catch (const InputError&) {
      // This window has no result to search by, though the whole may have one.
    }
    tried.push_back(window.code);
    return false;
  };
  // Small windows are quick, and what they save brings more into reach of the larger ones.
  for (unsigned size = 1; size <= kLongestWindow; ++size) {
    for (unsigned root = 0; root < code.nodes.size() && !deadline.passed(); ++root) {
      if (code.nodes[root].is_instruction() && improve(root, size)) root = size = 0;
      size = std::max(size, 1U);
    }
  }
  return code;
}

}  // namespace surefold
