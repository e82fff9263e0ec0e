#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gmr {

// Builds JSON text piece by piece, with no tree in between, so that data whose parts are shared
// many times over meets the size limit before it fills the memory. Numbers read back exactly. It
// throws for what JSON cannot hold, and at the limits that a JsonDocument has.
class JsonWriter {
 public:
  explicit JsonWriter(bool pretty = false) : pretty_(pretty) {}

  void null() { raw("null"); }
  void boolean(bool value) { raw(value ? "true" : "false"); }
  void integer(std::int64_t value);
  void real(double value);
  void string(std::string_view value);
  // A value that is JSON already.
  void raw(std::string_view json);

  void begin_array() { open("["); }
  void end_array() { close("]"); }
  void begin_object() { open("{"); }
  void key(std::string_view name);
  void end_object() { close("}"); }

  // Takes the text, which ends the writer's use.
  std::string finish() { return std::move(out_); }

 private:
  enum class After : std::uint8_t { key, opening, value };

  void open(std::string_view bracket);
  void close(std::string_view bracket);
  void new_line();
  void put(std::string_view piece);

  std::string out_;
  bool pretty_;
  std::size_t depth_ = 0;
  After after_ = After::key;
};

}  // namespace gmr
