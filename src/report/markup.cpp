#include "report/markup.hpp"

#include "report/json_files.hpp"

namespace surefold {

// XML can hold neither control characters nor bytes that are not UTF-8.
std::string markup_text(const std::string& text) {
  std::string escaped;
  for (const char c : Json::parse(json_text(text)).get<std::string>()) {
    if (c == '&' || c == '<' || c == '>' || c == '"') {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' ? '?' : c;
    }
  }
  return escaped;
}

}  // namespace surefold
