// Reading and writing whole files. Every failure is an InputError that names the file.
#pragma once

#include <string>
#include <string_view>

#include "support/diagnostics.hpp"

namespace surefold {

std::string read_file(const std::string& path);
Source read_source(const std::string& path);

// The file appears whole or not at all.
void write_file(const std::string& path, std::string_view contents);

// The folder of the shipped rules, operations and targets, found from where the program is.
const std::string& shipped_rules_folder();

}  // namespace surefold
