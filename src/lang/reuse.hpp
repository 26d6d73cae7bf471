// A part of the replacement or the condition that is written like one of the pattern is that part.
#pragma once

#include "lang/body_builder.hpp"

namespace surefold {

// Gives such a part the type of its model, where nothing else settles it.
void share_open_types(BodyBuilder& builder, ExprId pattern);

// Points the users of each such part at its model. The body's types are slots by now.
void reuse_pattern(Rule& rule, std::size_t pattern_size);

}  // namespace surefold
