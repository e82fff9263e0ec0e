#pragma once

#include <mruby.h>
#include <mruby/data.h>

#include <concepts>

#include "script/heap.hpp"

// The native half of a Ruby object: a Managed, or a copy of a plain value such as a Vec2.

namespace gmr::ruby {

template <class T>
concept IsManaged = std::derived_from<T, Managed>;

std::size_t next_slot();
// Where a VM keeps what it knows about a type: its Ruby class, or the one service of that type.
template <class T>
inline const std::size_t slot_of = next_slot();

template <IsManaged T>
std::size_t check_and_trace(mrb_state* mrb, void* managed) {
  const T& object = static_cast<const T&>(*static_cast<Managed*>(managed));
  GMR_CHECK(find_untraced_ref(object, &object, sizeof(T)) == nullptr);
  return Heap::trace_managed(mrb, managed);
}

template <class T>
constexpr mrb_data_type describe_type() {
  if constexpr (IsManaged<T>) {
    return {"managed", &Heap::free_native, checks_on ? &check_and_trace<T> : &Heap::trace_managed};
  } else {
    return {"value", [](mrb_state*, void* value) { delete static_cast<T*>(value); }, nullptr};
  }
}

// Its address tells the types apart, so it is not const, which would let a linker merge two.
template <class T>
inline constinit mrb_data_type type_of = describe_type<T>();

// The T in `value`, or null if it has none.
template <class T>
T* native(mrb_value value) {
  if (!mrb_data_p(value)) return nullptr;
  const RData* object = RDATA(value);
  if constexpr (IsManaged<T>) {
    auto* managed = static_cast<Managed*>(object->data);
    if (object->type == &type_of<T>) [[likely]] {
      return static_cast<T*>(managed);
    }
    const bool is_managed = object->type != nullptr && object->type->dfree == &Heap::free_native;
    return is_managed ? dynamic_cast<T*>(managed) : nullptr;
  } else {
    return object->type == &type_of<T> ? static_cast<T*>(object->data) : nullptr;
  }
}

// Throws the TypeError for a value that is not of the class in `slot`.
[[noreturn]] void fail_native(mrb_state* mrb, mrb_value value, std::size_t slot);

template <class T>
T& expect_native(mrb_state* mrb, mrb_value value) {
  T* object = native<T>(value);
  if (object == nullptr) [[unlikely]] {
    fail_native(mrb, value, slot_of<T>);
  }
  return *object;
}

// The one Ruby object of a Managed. It stays alive until the arena is next restored.
inline mrb_value peer_of(mrb_state* mrb, const Managed& object) {
  const mrb_value value = mrb_obj_value(object.peer());
  mrb_gc_protect(mrb, value);
  return value;
}

}  // namespace gmr::ruby
