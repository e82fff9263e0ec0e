// Finding methods, and the built-in ones whose work compiled code does itself.
#pragma once

#include <mruby.h>

#include <optional>
#include <unordered_map>

namespace gmr::ruby {
class Vm;
}

namespace gmr::jit {

// An mrb_method_t ends in a word that holds its function or its proc. On 32 bits, flags come first.
inline constexpr std::size_t identity_offset = sizeof(mrb_method_t) - sizeof(std::uintptr_t);

// As the interpreter would call it, with any alias followed.
struct Method {
  std::uintptr_t identity = 0;
  // Null for one that is written in Ruby.
  mrb_func_t function = nullptr;
  const RProc* proc = nullptr;
  RClass* owner = nullptr;
  mrb_sym name = 0;
  // Differs from the owner for an alias.
  RClass* found_in = nullptr;
  bool is_public = true;
  bool refuses_arguments = false;

  bool takes(int count) const { return count == 0 || !refuses_arguments; }
};
std::optional<Method> find_method(mrb_state* mrb, RClass* klass, mrb_sym name);

enum class Builtin : std::uint8_t {
  none,
  // numbers.cpp
  add,
  subtract,
  multiply,
  divide,
  equal,
  less,
  less_equal,
  greater,
  greater_equal,
  order,
  modulo,
  power,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  negate,
  absolute,
  to_float,
  to_integer,
  floor,
  ceil,
  round,
  is_even,
  is_odd,
  is_nan,
  as_index,
  sqrt,
  sin,
  cos,
  tan,
  atan,
  exp,
  atan2,
  hypot,
  // vectors.cpp
  vec2_initialize,
  vec2_x,
  vec2_y,
  vec2_add,
  vec2_subtract,
  vec2_multiply,
  vec2_divide,
  vec2_negate,
  vec2_dot,
  vec2_length,
  // arrays.cpp and hashes.cpp
  array_read,
  array_write,
  array_size,
  array_is_empty,
  array_push,
  array_pop,
  array_first,
  array_last,
  array_min,
  array_max,
  array_single_value,
  hash_read,
  hash_write,
  hash_has_key,
  hash_size,
  hash_is_empty,
  hash_default,
  hash_last_stamp,
  hash_next_stamp,
  hash_key_at,
  hash_value_at,
  hash_pair_at,
  range_begin,
  range_end,
  range_excludes_end,
  // objects.cpp
  identical,
  case_equal,
  is_a,
  is_instance_of,
  responds_to,
  includes_object,
  class_of,
  itself,
  gives_true,
  gives_false,
  is_false,
  block_given,
  proc_arity,
  proc_is_lambda,
  // calls.cpp
  send,
  public_send,
  allocate,
  do_nothing,
  symbol_to_proc,
  // structs.cpp
  struct_new,
  struct_initialize,
  struct_to_a,
  struct_pick,
  data_new,
  data_initialize,
  data_to_h,
  data_with,
};

// A method is known by what it was at the start, so one that a game redefines is simply not found.
class Builtins {
 public:
  explicit Builtins(ruby::Vm& vm);

  Builtin of(const Method& method) const {
    const auto found = known_.find(key_of(method));
    return found != known_.end() ? found->second : Builtin::none;
  }

  RClass* vec2_class = nullptr;
  // That of Object#respond_to_missing?, which says no.
  std::uintptr_t responds_to_nothing = 0;
  // Proc#call.
  Method call;

 private:
  // In WebAssembly a function is a number in a table, which may also be the address of a proc.
  static std::uint64_t key_of(const Method& method) {
    return std::uint64_t{method.identity} << 1 | (method.proc == nullptr ? 1 : 0);
  }

  std::unordered_map<std::uint64_t, Builtin> known_;
};

}  // namespace gmr::jit
