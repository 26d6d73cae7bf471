// Each row of the tables as a C++ initializer. Equal rows have equal text, which is also how runs
// of them come to be stored once.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/tables.hpp"

namespace surefold {

std::string row(const char* text);
std::string row(std::uint32_t number);
std::string row(Type type);
std::string row(const runtime::PackedStep& step);
std::string row(const runtime::Range& range);
std::string row(const runtime::Feature& feature);
std::string row(const runtime::Op& op);
std::string row(const runtime::Signature& signature);
std::string row(const runtime::Item& item);
std::string row(const runtime::LiteralLane& lane);
std::string row(const runtime::ConstantItems& group);
std::string row(const runtime::Rule& rule);
std::string row(const runtime::Rewrite& rewrite);
std::string row(const runtime::Position& position);
std::string row(const runtime::GuardStep& step);
std::string row(const runtime::Build& build);
std::string row(const runtime::Call& call);
std::string row(const runtime::Argument& argument);

template <class Row>
class Pool {
 public:
  explicit Pool(std::vector<Row>& rows) : rows_(rows) {}

  runtime::Range add(const std::vector<Row>& run) {
    if (run.empty()) return {};
    std::string key;
    for (const Row& each : run) key.append(row(each)).push_back(',');
    const auto [entry, is_new] = firsts_.try_emplace(std::move(key), rows_.size());
    if (is_new) rows_.insert(rows_.end(), run.begin(), run.end());
    return {entry->second, static_cast<std::uint32_t>(run.size())};
  }

 private:
  std::vector<Row>& rows_;
  std::unordered_map<std::string, std::uint32_t> firsts_;
};

}  // namespace surefold
