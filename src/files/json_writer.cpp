#include "files/json_writer.hpp"

#include <algorithm>
#include <cmath>

#include "base/utf8.hpp"
#include "files/json_document.hpp"

namespace gmr {
namespace {

bool needs_escape(char c) { return c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20; }

std::string escaped(char c) {
  constexpr std::string_view digits = "0123456789abcdef";
  switch (c) {
    case '"': return "\\\"";
    case '\\': return "\\\\";
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    default: return std::string("\\u00") + digits[c >> 4] + digits[c & 15];
  }
}

}  // namespace

void JsonWriter::integer(std::int64_t value) { raw(text(value)); }

void JsonWriter::real(double value) {
  if (!std::isfinite(value)) {
    fail(Fault::argument, std::isnan(value) ? "NaN" : "Infinity", " cannot be written as JSON");
  }
  const std::string digits = text(value);
  raw(digits);
  if (digits.find_first_of(".e") == std::string::npos) put(".0");
}

void JsonWriter::string(std::string_view value) {
  if (!is_utf8(value)) {
    fail(Fault::argument, "a String that is not valid UTF-8 cannot be written as JSON");
  }
  raw("\"");
  while (true) {
    const std::size_t plain =
        std::find_if(value.begin(), value.end(), needs_escape) - value.begin();
    put(value.substr(0, plain));
    if (plain == value.size()) break;
    put(escaped(value[plain]));
    value.remove_prefix(plain + 1);
  }
  put("\"");
}

void JsonWriter::raw(std::string_view json) {
  if (after_ == After::value) put(",");
  if (after_ != After::key) new_line();
  put(json);
  after_ = After::value;
}

void JsonWriter::key(std::string_view name) {
  string(name);
  put(pretty_ ? ": " : ":");
  after_ = After::key;
}

void JsonWriter::open(std::string_view bracket) {
  if (depth_ == max_json_depth) {
    fail(Fault::argument, "the data is nested deeper than the limit of ", max_json_depth);
  }
  raw(bracket);
  ++depth_;
  after_ = After::opening;
}

void JsonWriter::close(std::string_view bracket) {
  --depth_;
  if (after_ != After::opening) new_line();
  put(bracket);
  after_ = After::value;
}

void JsonWriter::new_line() {
  if (!pretty_) return;
  put("\n");
  for (std::size_t level = 0; level < depth_; ++level) put("  ");
}

// One byte stays free for the line end of a file.
void JsonWriter::put(std::string_view piece) {
  if (out_.size() + piece.size() >= max_json_size) {
    fail(Fault::argument, "the data is over the size limit for JSON, ", max_json_size >> 20, " MB");
  }
  out_ += piece;
}

}  // namespace gmr
