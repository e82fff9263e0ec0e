#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"

struct yyjson_doc;
struct yyjson_val;

namespace gmr {

constexpr std::size_t max_json_size = std::size_t{64} << 20;
// How many arrays and objects may lie inside each other.
constexpr std::size_t max_json_depth = 256;

// Text that is not JSON, as opposed to a file that cannot be read.
class JsonError : public Error {
 public:
  explicit JsonError(const std::string& message) : Error(Fault::file, message) {}
};

// A view of one value in a JsonDocument. An accessor of another kind gives zero or nothing.
class JsonValue {
 public:
  // A `big_integer` does not fit in 64 bits. It has `digits`, and is a `real` too.
  enum class Kind : std::uint8_t {
    null,
    boolean,
    integer,
    big_integer,
    real,
    string,
    array,
    object
  };

  explicit JsonValue(yyjson_val* value) : value_(value) {}

  Kind kind() const;
  bool boolean() const;
  std::int64_t integer() const;
  double real() const;
  std::string digits() const;
  std::string_view string() const;
  // A member that is not there is null.
  JsonValue member(std::string_view key) const;
  void each_item(const std::function<void(JsonValue)>& visit) const;
  void each_member(const std::function<void(std::string_view, JsonValue)>& visit) const;
  std::string to_json() const;

 private:
  yyjson_val* value_;
};

class JsonDocument {
 public:
  // Throws a JsonError with the line and column, and with `file` unless that is empty.
  explicit JsonDocument(std::string_view json, std::string_view file = "");
  JsonValue root() const;

 private:
  std::unique_ptr<yyjson_doc, void (*)(yyjson_doc*)> document_;
};

}  // namespace gmr
