find_package(SQLite3 REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

surefold_library(surefold_runtime fmt::fmt Threads::Threads)
target_link_libraries(surefold_support PRIVATE SQLite::SQLite3 ${XXHASH_LIBRARY})
