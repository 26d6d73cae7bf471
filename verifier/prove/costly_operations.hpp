#pragma once

namespace surefold {

// Whether products, quotients and float arithmetic are built in full, or stand as unknown
// functions that obey some laws.
enum class CostlyOperations { Exact, Opaque };

}  // namespace surefold
