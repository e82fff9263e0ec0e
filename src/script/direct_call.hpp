// A second way into a bound method, for compiled Ruby: with no frame, and with numbers unboxed. The
// function must run no Ruby, make no Ruby object and not ask who calls it. If it throws it must
// have changed nothing, since the interpreter then calls it again to raise the error.
#pragma once

#include <cmath>
#include <cstdint>

#include "script/native.hpp"

namespace gmr::ruby {

struct DirectCall {
  enum Kind : std::uint8_t {
    getter,  // double(native)
    setter,  // done(native, double)
    action,  // done(native, Vm*)
  };
  Kind kind = getter;
  const mrb_data_type* type = nullptr;
  // Pointers and `done` are passed as int64_t.
  void* function = nullptr;
};

namespace detail {

template <class T>
T& at_address(std::int64_t address) {
  using Stored = std::conditional_t<IsManaged<T>, Managed, T>;
  return static_cast<T&>(*reinterpret_cast<Stored*>(static_cast<std::uintptr_t>(address)));
}

template <class Body>
std::int64_t succeeds(Body body) noexcept {
  try {
    body();
    return 1;
  } catch (const std::exception&) {
    return 0;
  }
}

template <class T, auto Get>
double get_directly(std::int64_t native) noexcept {
  return (at_address<T>(native).*Get)();
}

template <class T, auto Set>
std::int64_t set_directly(std::int64_t native, double value) noexcept {
  return std::isfinite(value) ? succeeds([&] { (at_address<T>(native).*Set)(value); }) : 0;
}

}  // namespace detail
}  // namespace gmr::ruby
