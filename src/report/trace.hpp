// A trace as the rows of a table, which the text and the HTML reports both lay out.
#pragma once

#include "explain/explanation.hpp"

namespace surefold {

// A vector has a row for each lane.
struct TraceRow {
  std::string tree;  // the lines that lead to the node, and its label
  std::string type;
  std::string hexadecimal;
  std::string decimal;
  std::string binary;
  std::string marks;  // `^` under each bit of a root that differs from the other root's
  std::string note;
};

std::vector<TraceRow> trace_rows(const TraceNode& root, const TraceNode& other_root);

// Signed, or as a float.
std::string decimal_text(Wide bits, Type type);

}  // namespace surefold
