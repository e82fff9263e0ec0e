#pragma once

#include "script/keywords.hpp"

// Turns a C++ function into one that mruby can call. Each parameter is filled by its type:
//
//   the first, in a method of a class   the receiver
//   S& where S is not Managed           the service of that type; Vm& is one
//   a struct that has Keywords          the keyword arguments
//   Block, std::optional<Block>         the block
//   Rest                                all remaining arguments
//   std::optional<T>                    an argument that may be nil, or left out at the end
//   anything else                       an argument, through Convert
//
// A member function's object counts as its first parameter. A function that returns nothing gives
// its receiver back, so that calls chain.

namespace gmr::ruby {

// The view is good until Ruby code next runs.
using Rest = std::span<const mrb_value>;

namespace detail {

enum class Role : std::uint8_t { required, optional, rest, service, keywords, block };

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class P>
constexpr Role role_of() {
  using T = std::remove_cvref_t<P>;
  if constexpr (std::same_as<P, T&> && !IsManaged<T>) return Role::service;
  if constexpr (std::same_as<T, Block> || std::same_as<T, std::optional<Block>>) return Role::block;
  if constexpr (std::same_as<T, Rest>) return Role::rest;
  if constexpr (HasKeywords<T>) return Role::keywords;
  return is_optional<T> ? Role::optional : Role::required;
}

struct Signature {
  int least = 0;
  int most = 0;
  bool rest = false;
  bool keywords = false;
  bool block = false;
};

template <class... Parameters>
constexpr Signature signature_of() {
  Signature signature;
  for (const Role role : {Role::service, role_of<Parameters>()...}) {
    if (role == Role::required || role == Role::optional) ++signature.most;
    if (role == Role::required) signature.least = signature.most;
    signature.rest |= role == Role::rest;
    signature.keywords |= role == Role::keywords;
    signature.block |= role == Role::block;
  }
  return signature;
}

struct Arguments {
  const mrb_value* next;
  const mrb_value* end;
  mrb_value keywords;
  mrb_value block;
};

// Handles every form of call, and throws if the number of arguments is wrong.
Arguments gather_arguments(mrb_state* mrb, Signature signature);

[[gnu::always_inline]] inline Arguments arguments_for(mrb_state* mrb, Signature signature) {
  const mrb_callinfo* call = mrb->c->ci;
  const int count = call->n;
  const bool plain = call->nk == 0 && count >= signature.least &&
                     count <= (signature.keywords ? signature.least : signature.most);
  if (!plain || signature.block) [[unlikely]] {
    return gather_arguments(mrb, signature);
  }
  return {call->stack + 1, call->stack + 1 + count, mrb_nil_value(), mrb_nil_value()};
}

template <class P>
[[gnu::always_inline]] inline decltype(auto) take(mrb_state* mrb, Arguments& arguments) {
  using T = std::remove_cvref_t<P>;
  constexpr Role role = role_of<P>();
  if constexpr (role == Role::service) {
    return Vm::of(mrb).service<T>();
  } else if constexpr (role == Role::keywords) {
    return from_ruby<T>(mrb, arguments.keywords);
  } else if constexpr (role == Role::block) {
    return from_ruby<T>(mrb, arguments.block);
  } else if constexpr (role == Role::rest) {
    return Rest(arguments.next, arguments.end);
  } else if constexpr (role == Role::optional) {
    return arguments.next == arguments.end ? T{} : from_ruby<T>(mrb, *arguments.next++);
  } else {
    return from_ruby<T>(mrb, *arguments.next++);
  }
}

template <class... Parameters>
struct List {};

template <class R, class... P>
List<P...> parameters_of(R (*)(P...));
template <class R, class C, class... P>
List<C&, P...> parameters_of(R (C::*)(P...));
template <class R, class C, class... P>
List<C&, P...> parameters_of(R (C::*)(P...) const);
template <class R, class C>
List<C&> parameters_of(R C::*) requires(!std::is_function_v<R>);

template <auto Function, class... P>
[[gnu::always_inline]] inline decltype(auto) apply(P&&... values) {
  if constexpr (std::is_member_pointer_v<decltype(Function)>) {
    return [](auto& object, auto&&... rest) -> decltype(auto) {
      if constexpr (std::is_member_object_pointer_v<decltype(Function)>) {
        return (object.*Function);
      } else {
        return (object.*Function)(std::forward<decltype(rest)>(rest)...);
      }
    }(std::forward<P>(values)...);
  } else {
    return Function(std::forward<P>(values)...);
  }
}

// A constructor, because only braces promise that arguments are taken from left to right.
template <auto Function, class Finish, class... P>
struct Invocation {
  [[gnu::always_inline]] Invocation(mrb_state* mrb, mrb_value self, P... values) : result(self) {
    if constexpr (std::is_void_v<decltype(apply<Function>(std::forward<P>(values)...))>) {
      apply<Function>(std::forward<P>(values)...);
    } else {
      result = Finish::finish(mrb, self, apply<Function>(std::forward<P>(values)...));
    }
  }
  mrb_value result;
};

struct Return {
  template <class T>
  static mrb_value finish(mrb_state* mrb, mrb_value /*self*/, const T& result) {
    return to_ruby(mrb, result);
  }
};

template <auto Function, class Finish, class... P>
[[gnu::always_inline]] inline mrb_value run(mrb_state* mrb, mrb_value self, List<P...> /*types*/) {
  constexpr Signature signature = signature_of<P...>();
  [[maybe_unused]] Arguments arguments = arguments_for(mrb, signature);
  return Invocation<Function, Finish, P...>{mrb, self, take<P>(mrb, arguments)...}.result;
}

template <class T, auto Function, class Self, class... P>
[[gnu::always_inline]] inline mrb_value run_on(mrb_state* mrb, mrb_value self,
                                               List<Self, P...> /*types*/) {
  constexpr Signature signature = signature_of<P...>();
  [[maybe_unused]] Arguments arguments = arguments_for(mrb, signature);
  return Invocation<Function, Return, Self, P...>{mrb, self, expect_native<T>(mrb, self),
                                                  take<P>(mrb, arguments)...}
      .result;
}

}  // namespace detail

template <auto Function, class Finish = detail::Return>
mrb_value function_thunk(mrb_state* mrb, mrb_value self) {
  try {
    return detail::run<Function, Finish>(mrb, self, decltype(detail::parameters_of(Function)){});
  } catch (const std::exception&) {
    raise_current_exception(mrb);
  }
}

template <class T, auto Function>
mrb_value method_thunk(mrb_state* mrb, mrb_value self) {
  try {
    return detail::run_on<T, Function>(mrb, self, decltype(detail::parameters_of(Function)){});
  } catch (const std::exception&) {
    raise_current_exception(mrb);
  }
}

// Calls `WithIt` if the first argument is a T, and `Otherwise` if not.
template <class T, mrb_func_t WithIt, mrb_func_t Otherwise>
mrb_value overload_thunk(mrb_state* mrb, mrb_value self) {
  const bool has_it = mrb_get_argc(mrb) > 0 && native<T>(mrb_get_argv(mrb)[0]) != nullptr;
  return has_it ? WithIt(mrb, self) : Otherwise(mrb, self);
}

}  // namespace gmr::ruby
