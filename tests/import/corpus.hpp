// Other projects' tables, which lie beside the repository when they are there at all.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace surefold {

inline std::string corpus_path(const std::string& name) {
  return std::string(SUREFOLD_SOURCE_DIR) + "/../shared/corpus/" + name;
}

inline bool has_corpus() { return std::filesystem::exists(corpus_path("")); }

// The rows below the heading.
inline std::vector<std::vector<std::string>> read_tab_separated(const std::string& path) {
  std::vector<std::vector<std::string>> rows;
  std::ifstream file(path);
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::istringstream fields(line);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, '\t');) rows.back().push_back(field);
  }
  return rows;
}

}  // namespace surefold
