#include "support/digest.hpp"

#include <xxhash.h>

namespace surefold {

Wide digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return join_halves(hash.high64, hash.low64);
}

}  // namespace surefold
