#pragma once

#include <utility>

namespace gmr {

// A parameter that takes any lambda, and neither copies it nor allocates. Never store one.
template <class Signature>
class FunctionRef;

template <class Result, class... Parameters>
class FunctionRef<Result(Parameters...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* target, Parameters... values) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Parameters>(values)...);
        }) {}

  Result operator()(Parameters... values) const {
    return call_(callable_, std::forward<Parameters>(values)...);
  }

 private:
  const void* callable_;
  Result (*call_)(const void*, Parameters...);
};

}  // namespace gmr
