#include "support/store.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "support/diagnostics.hpp"
#include "support/digest.hpp"

namespace surefold {
namespace {

constexpr int kApplicationId = 0x53464c44;  // "SFLD"
constexpr int kMillisecondsToWaitForOthers = 60'000;
constexpr double kSecondsBetweenFlushes = 1;

std::int64_t checksum(Wide key, std::string_view record) {
  return static_cast<std::int64_t>(low_half(digest(fmt::format("{:x} {}", key, record))));
}

}  // namespace

Store::Store(std::string path)
    : path_(std::move(path)),
      database_(nullptr, sqlite3_close),
      select_(nullptr, sqlite3_finalize) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(path_.c_str(), &opened);
  database_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, kMillisecondsToWaitForOthers);
  if (query_number("PRAGMA application_id") != kApplicationId) {
    execute("BEGIN IMMEDIATE");
    // Another run may have made the table since the first look.
    if (query_number("PRAGMA application_id") != kApplicationId &&
        query_number("SELECT count(*) FROM sqlite_master") != 0) {
      throw InputError(fmt::format("`{}` is another program's database, not a cache", path_));
    }
    execute(fmt::format("CREATE TABLE IF NOT EXISTS records (key BLOB PRIMARY KEY, record BLOB, "
                        "checksum INTEGER) WITHOUT ROWID; PRAGMA application_id = {}; COMMIT",
                        kApplicationId)
                .c_str());
  }
  select_ = prepare("SELECT record, checksum FROM records WHERE key = ?");
}

std::optional<std::string> Store::get(Wide key) {
  sqlite3_stmt* select = select_.get();
  sqlite3_bind_blob(select, 1, &key, sizeof key, SQLITE_STATIC);
  std::optional<std::string> record;
  if (check(sqlite3_step(select)) == SQLITE_ROW) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(select, 0));
    record.emplace(bytes, bytes + sqlite3_column_bytes(select, 0));
    if (sqlite3_column_int64(select, 1) != checksum(key, *record)) record.reset();
  }
  sqlite3_reset(select);
  return record;
}

void Store::put(Wide key, std::string record) {
  unwritten_.emplace_back(key, std::move(record));
  if (since_flush_.seconds() > kSecondsBetweenFlushes) flush();
}

void Store::flush() {
  if (unwritten_.empty()) return;
  const Statement insert = prepare("INSERT OR REPLACE INTO records VALUES (?, ?, ?)");
  execute("BEGIN IMMEDIATE");
  for (const auto& [key, record] : unwritten_) {
    sqlite3_bind_blob(insert.get(), 1, &key, sizeof key, SQLITE_STATIC);
    sqlite3_bind_blob64(insert.get(), 2, record.data(), record.size(), SQLITE_STATIC);
    sqlite3_bind_int64(insert.get(), 3, checksum(key, record));
    check(sqlite3_step(insert.get()));
    sqlite3_reset(insert.get());
  }
  execute("COMMIT");
  unwritten_.clear();
  since_flush_ = {};
}

int Store::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return status;
  throw InputError(
      fmt::format("cannot use the cache `{}`: {}", path_, sqlite3_errmsg(database_.get())),
      status == SQLITE_CORRUPT || status == SQLITE_NOTADB
          ? "if it is a damaged cache, delete it, and it will be made again"
          : "");
}

void Store::execute(const char* sql) {
  check(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr));
}

Store::Statement Store::prepare(const char* sql) {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr));
  return {statement, sqlite3_finalize};
}

int Store::query_number(const char* sql) {
  const Statement query = prepare(sql);
  check(sqlite3_step(query.get()));
  return sqlite3_column_int(query.get(), 0);
}

}  // namespace surefold
