// Records by key in an SQLite file, which several processes may share and any may be killed over.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/word.hpp"
#include "support/clock.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace surefold {

// For one thread at a time. Every failure is an InputError that names the file.
class Store {
 public:
  explicit Store(std::string path);

  // A record that is not as it was written counts as missing.
  std::optional<std::string> get(Wide key);
  // Records are written in batches, about once a second.
  void put(Wide key, std::string record);
  void flush();

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  int check(int status) const;
  void execute(const char* sql);
  Statement prepare(const char* sql);
  int query_number(const char* sql);

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  Statement select_;
  std::vector<std::pair<Wide, std::string>> unwritten_;
  Stopwatch since_flush_;
};

}  // namespace surefold
