// Reading and writing whole files. Every failure is an InputError that names the file.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "support/diagnostics.hpp"

namespace surefold {

// In either case. `extension` starts with its dot.
bool has_extension(const std::string& path, const std::string& extension);

// `name` is for messages.
std::string read_stream(std::FILE* stream, const std::string& name);
std::string read_file(const std::string& path);
// Refuses a file that is not text.
Source read_source(const std::string& path);

// The file appears whole or not at all. One that it replaces passes on its permissions, and a
// symbolic link is followed.
void write_file(const std::string& path, std::string_view contents);

// The folder of the shipped rules, operations and targets, found from where the program is.
const std::string& shipped_rules_folder();

}  // namespace surefold
