#include "gen/pass_tables.hpp"

namespace surefold {

runtime::Tables PassTables::view() const {
  using runtime::slice_of;
  return {dialect.c_str(),
          target.c_str(),
          phase_count,
          lower_phase,
          either_flags,
          slice_of(flag_names),
          slice_of(features),
          slice_of(ops),
          slice_of(signatures),
          slice_of(types),
          slice_of(items),
          slice_of(literals),
          slice_of(constant_items),
          slice_of(rules),
          slice_of(rewrites),
          slice_of(positions),
          slice_of(guards),
          slice_of(builds),
          slice_of(calls),
          slice_of(arguments),
          slice_of(routines),
          slice_of(steps),
          slice_of(indices)};
}

}  // namespace surefold
