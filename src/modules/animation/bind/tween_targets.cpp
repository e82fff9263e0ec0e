#include "modules/animation/bind/tween_targets.hpp"

#include <algorithm>

#include "modules/graphics/sprite.hpp"
#include "script/call.hpp"
#include "script/reflection.hpp"
#include "script/values.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;
using Kind = TweenTarget::Kind;

template <class Value>
constexpr Kind kind_for = std::same_as<Value, double>
                              ? Kind::number
                              : (std::same_as<Value, Vec2> ? Kind::vec2 : Kind::color);

template <class Value>
Value unpack(const TweenValue& value) {
  if constexpr (kind_for<Value> == Kind::number) {
    return value[0];
  } else if constexpr (kind_for<Value> == Kind::vec2) {
    return {value[0], value[1]};
  } else {
    const auto channel = [&](std::size_t i) {
      return static_cast<std::uint8_t>(std::lround(std::clamp(value[i], 0.0, 255.0)));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
  }
}

std::optional<Kind> kind_of(mrb_value value) {
  if (is_number(value)) return Kind::number;
  if (native<Vec2>(value) != nullptr) return Kind::vec2;
  if (mrb_array_p(value)) return RARRAY_LEN(value) == 2 ? Kind::pair : Kind::color;
  if (mrb_symbol_p(value) || mrb_string_p(value)) return Kind::color;
  return std::nullopt;
}

}  // namespace

template <class T, class Value, void (T::*Set)(Value)>
void TweenTargets::add_shortcut(std::string_view setter) {
  const auto set = [](Managed& object, const TweenValue& value) {
    (static_cast<T&>(object).*Set)(unpack<Value>(value));
  };
  RClass* type = vm_.class_in(slot_of<T>);
  shortcuts_.push_back({native_method(vm_.mrb(), type, vm_.symbol(setter)), kind_for<Value>, set});
}

TweenTargets::TweenTargets(Vm& vm) : vm_(vm) {
  using T = Transform;
  add_shortcut<T, double, &T::set_x>("x=");
  add_shortcut<T, double, &T::set_y>("y=");
  add_shortcut<T, double, &T::set_z>("z=");
  add_shortcut<T, double, &T::set_rotation>("rotation=");
  add_shortcut<T, double, &T::set_scale_x>("scale_x=");
  add_shortcut<T, double, &T::set_scale_y>("scale_y=");
  add_shortcut<T, double, &T::set_origin_x>("origin_x=");
  add_shortcut<T, double, &T::set_origin_y>("origin_y=");
  add_shortcut<T, double, &T::set_parallax>("parallax=");
  add_shortcut<T, double, &T::set_world_rotation>("world_rotation=");
  add_shortcut<T, Vec2, &T::set_position>("position=");
  add_shortcut<T, Vec2, &T::set_scale>("scale=");
  add_shortcut<T, Vec2, &T::set_origin>("origin=");
  add_shortcut<T, Vec2, &T::set_world_position>("world_position=");
  add_shortcut<Sprite, double, &Sprite::set_alpha>("alpha=");
  add_shortcut<Sprite, Color, &Sprite::set_color>("color=");
}

TweenTarget TweenTargets::find(mrb_value object, Symbol property, TweenValue& current) const {
  mrb_state* mrb = vm_.mrb();
  const std::string name(name_from(mrb, mrb_symbol_value(property.id)));
  TweenTarget target;
  target.getter = property.id;
  target.setter = vm_.symbol(name + "=");
  if (mrb_immediate_p(object) || !mrb_respond_to(mrb, object, target.getter) ||
      !mrb_respond_to(mrb, object, target.setter)) {
    fail_property(object, property);
  }
  const mrb_value value = call(vm_, object, property);
  const std::optional<Kind> kind = kind_of(value);
  if (!kind) {
    fail(Fault::type, "`", name, "` is ", describe(mrb, value),
         ", and a tween needs a number, a Vec2 or a colour to start from");
  }
  target.kind = *kind;
  target.object = from_ruby<ScriptValue>(mrb, object);
  current = convert(target, value);
  find_shortcut(target, object);
  return target;
}

TweenValue TweenTargets::convert(const TweenTarget& target, mrb_value value) const {
  mrb_state* mrb = vm_.mrb();
  if (target.kind == Kind::number) return {from_ruby<double>(mrb, value)};
  if (target.kind == Kind::color) {
    const Color color = from_ruby<Color>(mrb, value);
    return {1.0 * color.r, 1.0 * color.g, 1.0 * color.b, 1.0 * color.a};
  }
  const bool is_scale = target.getter == vm_.symbol("scale");
  const Vec2 point = is_scale ? scale_from(mrb, value) : from_ruby<Vec2>(mrb, value);
  return {point.x, point.y};
}

TweenValue TweenTargets::read(const TweenTarget& target) const {
  return convert(target, call(vm_, target.object, Symbol{target.getter}));
}

mrb_value TweenTargets::to_ruby(const TweenTarget& target, const TweenValue& value) const {
  mrb_state* mrb = vm_.mrb();
  switch (target.kind) {
    case Kind::vec2: return ruby::to_ruby(mrb, unpack<Vec2>(value));
    case Kind::color: return ruby::to_ruby(mrb, unpack<Color>(value));
    case Kind::pair:
      return mrb_assoc_new(mrb, ruby::to_ruby(mrb, value[0]), ruby::to_ruby(mrb, value[1]));
    case Kind::number: break;
  }
  return ruby::to_ruby(mrb, value[0]);
}

void TweenTargets::write(const TweenTarget& target, mrb_value value) const {
  call(vm_, target.object, Symbol{target.setter}, value);
}

// Finds a native setter that the tween can call without Ruby. There is none if a subclass or
// singleton overrides it, or if the object was never initialized.
void TweenTargets::find_shortcut(TweenTarget& target, mrb_value object) const {
  Managed* half = native<Transform>(object);
  if (half == nullptr) half = native<Sprite>(object);
  const mrb_func_t setter = native_method(vm_.mrb(), class_of(vm_.mrb(), object), target.setter);
  if (half == nullptr || setter == nullptr) return;
  for (const Shortcut& shortcut : shortcuts_) {
    if (shortcut.setter != setter || shortcut.kind != target.kind) continue;
    target.set_directly = shortcut.set;
    target.native = half;
  }
}

void TweenTargets::fail_property(mrb_value object, Symbol property) const {
  mrb_state* mrb = vm_.mrb();
  std::vector<std::string> words;
  for (const mrb_value method : from_ruby<std::vector<mrb_value>>(
           mrb, call(vm_, class_of(mrb, object), "instance_methods"))) {
    const std::string_view name = name_from(mrb, method);
    if (name.ends_with('=') && name.find_first_of("=!<>[") == name.size() - 1) {
      words.emplace_back(name.substr(0, name.size() - 1));
    }
  }
  const std::vector<std::string_view> names(words.begin(), words.end());
  const std::string given(name_from(mrb, mrb_symbol_value(property.id)));
  const std::string_view near = nearest(given, names);
  const bool suggests = !near.empty() && near != given;
  fail(Fault::argument, "a tween of :", given, " needs the methods `", given, "` and `", given,
       "=` on ", describe(mrb, object), suggests ? text("; did you mean :", near, "?") : "");
}

}  // namespace gmr::bindings
