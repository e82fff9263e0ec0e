#pragma once

#include "script/thunk.hpp"

// Tables of methods, one line each. thunk.hpp says how a function's parameters are filled.

namespace gmr::ruby {

// With `spread`, a Vec2 among a method's arguments stands for two numbers, and a Rect for four.
enum class Points : std::uint8_t { keep, spread };

// Rewrites the arguments of the running call that way.
void spread_points(mrb_state* mrb);

template <mrb_func_t Thunk>
mrb_value spreading_thunk(mrb_state* mrb, mrb_value self) {
  spread_points(mrb);
  return Thunk(mrb, self);
}

template <Points How, mrb_func_t Thunk>
constexpr mrb_func_t taking() {
  if constexpr (How == Points::spread) return &spreading_thunk<Thunk>;
  return Thunk;
}

// A module under GMR, such as "Graphics" or "Internal::Errors".
class Module {
 public:
  Module(Vm& vm, std::string_view path) : Module(vm, vm.module(path)) {}
  Module(Vm& vm, RClass* module) : vm_(vm), module_(module) {}

  template <auto Function, Points How = Points::keep>
  Module& function(std::string_view name) {
    return raw_function(name, taking<How, &function_thunk<Function>>());
  }
  // `WithIt` serves calls whose first argument is a T.
  template <class T, auto WithIt, auto Otherwise, Points How = Points::keep>
  Module& overload(std::string_view name) {
    return raw_function(
        name,
        taking<How, &overload_thunk<T, &function_thunk<WithIt>, &function_thunk<Otherwise>>>());
  }
  template <auto Get, auto Set>
  Module& property(std::string_view name) {
    return function<Get>(name).template function<Set>(text(name, "="));
  }
  // A method of whatever includes the module. It is not given its receiver.
  template <auto Function>
  Module& mixed_in(std::string_view name) {
    return raw_method(name, &function_thunk<Function>);
  }
  template <class T>
  Module& constant(std::string_view name, const T& value) {
    const Arena arena(vm_.mrb());
    mrb_define_const_id(vm_.mrb(), module_, vm_.symbol(name), to_ruby(vm_.mrb(), value));
    return *this;
  }

  Module& raw_function(std::string_view name, mrb_func_t function);
  Module& raw_method(std::string_view name, mrb_func_t function);

 private:
  Vm& vm_;
  RClass* module_;
};

namespace detail {

RClass* define_class(Vm& vm, std::string_view path, RClass* base, std::size_t slot);
void check_uninitialized(mrb_value self);

template <class T>
struct Construct {
  static mrb_value finish(mrb_state* mrb, mrb_value self, std::unique_ptr<T> object) {
    check_uninitialized(self);
    Vm::of(mrb).adopt(RDATA(self), std::move(object));
    return self;
  }
  static mrb_value finish(mrb_state* /*mrb*/, mrb_value self, const T& value) {
    check_uninitialized(self);
    mrb_data_init(self, new T(value), &type_of<T>);
    return self;
  }
};

template <class T>
T copy_of(const T& value) {
  return value;
}

}  // namespace detail

// A class under GMR whose objects hold a T: a Managed, or a plain value with a ConvertCopy. `Base`
// is bound already. With no constructor `new` raises, and a Managed with no copier cannot be
// `dup`ed.
template <class T, class Base = void>
class Class {
 public:
  Class(Vm& vm, std::string_view path)
      : vm_(vm), class_(detail::define_class(vm, path, base(vm), slot_of<T>)), table_(vm, class_) {
    if constexpr (!IsManaged<T>) copier<&detail::copy_of<T>>();
  }

  // `Make` returns a std::unique_ptr<T>, or a T if that is a plain value.
  template <auto Make, Points How = Points::keep>
  Class& constructor() {
    return raw_method("initialize", taking<How, &function_thunk<Make, detail::Construct<T>>>());
  }
  // The same, given the original.
  template <auto Make>
  Class& copier() {
    return raw_method("initialize_copy", &function_thunk<Make, detail::Construct<T>>);
  }

  // A member function, a data member, or a function that takes the receiver first.
  template <auto Function, Points How = Points::keep>
  Class& method(std::string_view name) {
    return raw_method(name, taking<How, &method_thunk<T, Function>>());
  }
  // `WithIt` serves calls whose first argument is a U.
  template <class U, auto WithIt, auto Otherwise, Points How = Points::keep>
  Class& overload(std::string_view name) {
    return raw_method(
        name,
        taking<How, &overload_thunk<U, &method_thunk<T, WithIt>, &method_thunk<T, Otherwise>>>());
  }
  template <auto Get, auto Set>
  Class& property(std::string_view name) {
    return method<Get>(name).template method<Set>(text(name, "="));
  }
  // A number that compiled Ruby reads and writes directly. direct_call.hpp has the rules.
  template <auto Get, auto Set>
  Class& direct_property(std::string_view name) {
    offer<Get>(DirectCall::getter, &detail::get_directly<T, Get>);
    offer<Set>(DirectCall::setter, &detail::set_directly<T, Set>);
    return property<Get, Set>(name);
  }
  // The same for a function of the receiver and one service.
  template <class Service, auto Function>
  Class& direct_method(std::string_view name) {
    offer<Function>(
        DirectCall::action, +[](std::int64_t native, std::int64_t vm) noexcept {
          return detail::succeeds([&] {
            Function(detail::at_address<T>(native), detail::at_address<Vm>(vm).service<Service>());
          });
        });
    return method<Function>(name);
  }
  // Reads and writes a public data member.
  template <auto Member>
  Class& field(std::string_view name) {
    using Type = std::remove_cvref_t<decltype(std::declval<T>().*Member)>;
    return property<Member, &assign<Member, Type>>(name);
  }
  template <auto Function>
  Class& class_method(std::string_view name) {
    table_.function<Function>(name);
    return *this;
  }
  template <auto Get, auto Set>
  Class& class_property(std::string_view name) {
    table_.property<Get, Set>(name);
    return *this;
  }
  // One more name for the class, such as Graphics::Sprite.
  Class& also_named(std::string_view module, std::string_view name) {
    Module(vm_, module).constant(name, class_);
    return *this;
  }

  Class& raw_method(std::string_view name, mrb_func_t function) {
    table_.raw_method(name, function);
    return *this;
  }

 private:
  static RClass* base(Vm& vm) {
    return std::is_void_v<Base> ? vm.mrb()->object_class : vm.class_in(slot_of<Base>);
  }
  template <auto Function, class Direct>
  void offer(DirectCall::Kind kind, Direct* direct) {
    vm_.offer_direct_call(&method_thunk<T, Function>,
                          {kind, &type_of<T>, reinterpret_cast<void*>(direct)});
  }
  template <auto Member, class Type>
  static void assign(T& object, const Type& value) {
    object.*Member = value;
  }

  Vm& vm_;
  RClass* class_;
  Module table_;
};

}  // namespace gmr::ruby
