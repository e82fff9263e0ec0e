#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gmr {

// What went wrong, which decides the class of the exception that a script sees.
enum class Fault : std::uint8_t {
  argument,  // ArgumentError
  type,      // TypeError
  range,     // RangeError
  state,     // RuntimeError
  file,      // IOError
};

// An error that a game can cause and rescue. Its message names the cause.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

void append(std::string& out, std::string_view part);
void append(std::string& out, double part);
void append(std::string& out, long long part);
void append(std::string& out, std::integral auto part) {
  append(out, static_cast<long long>(part));
}

// Joins strings and numbers. A number is written with as few digits as read back the same.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string out;
  (append(out, parts), ...);
  return out;
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(Fault fault, const Parts&... parts) {
  throw Error(fault, text(parts...));
}

// The name that `given` is most like, ignoring letter case, or nothing if none is close.
std::string_view nearest(std::string_view given, std::span<const std::string_view> names);

// Throws "unknown <what> :given", with the nearest name or else a list of the names.
[[noreturn]] void fail_unknown(std::string_view what, std::string_view given,
                               std::span<const std::string_view> names);

// Each returns `value`, or throws an error about `what`.
double positive(double value, std::string_view what);
double not_negative(double value, std::string_view what);

}  // namespace gmr
