#include "base/math/mathf.hpp"
#include "base/math/noise.hpp"
#include "base/math/vec3.hpp"
#include "modules/core/bind/core.hpp"
#include "script/binder.hpp"
#include "script/stdlib/stdlib.hpp"
#include "script/values.hpp"

namespace gmr::ruby {

template <>
struct Convert<Vec3> : ConvertCopy<Vec3> {};

template <>
struct Keywords<NoiseDef> {
  static constexpr std::array list{keyword<&NoiseDef::octaves>("octaves"),
                                   keyword<&NoiseDef::seed>("seed")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using Number = std::optional<double>;

Vec2 new_vec2(Number x, Number y) { return {x.value_or(0), y.value_or(0)}; }
Vec3 new_vec3(Number x, Number y, Number z) {
  return {x.value_or(0), y.value_or(0), z.value_or(0)};
}
Rect new_rect(Number x, Number y, Number w, Number h) {
  return {x.value_or(0), y.value_or(0), w.value_or(0), h.value_or(0)};
}

double noise_at(double x, Number y, Number z, NoiseDef def) {
  return noise(x, y.value_or(0), z.value_or(0), def);
}

double divisor(double value) {
  if (value == 0) fail(Fault::argument, "divided by 0");
  return value;
}

template <class T>
T add(T a, T b) {
  return a + b;
}
template <class T>
T subtract(T a, T b) {
  return a - b;
}
template <class T>
T negate(T a) {
  return T{} - a;
}
template <class T>
bool equals(T a, mrb_value other) {
  const T* b = native<T>(other);
  return b != nullptr && a == *b;
}

Vec2 multiply(Vec2 a, Vm& vm, mrb_value by) { return a * scale_from(vm.mrb(), by); }
Vec2 divide(Vec2 a, Vm& vm, mrb_value by) {
  const Vec2 b = scale_from(vm.mrb(), by);
  return {a.x / divisor(b.x), a.y / divisor(b.y)};
}
Vec3 multiply3(Vec3 a, double by) { return a * by; }
Vec3 divide3(Vec3 a, double by) { return a / divisor(by); }

std::int64_t random_int(Vm& vm, std::int64_t low, std::int64_t high) {
  if (low > high) std::swap(low, high);
  return random_between(vm.mrb(), low, high);
}

double random_float(Vm& vm, Number low, Number high) {
  return mathf::lerp(low.value_or(0), high.value_or(1), random_unit(vm.mrb()));
}

Color rgb(double r, double g, double b, Number a) {
  return Color::from_channels(r, g, b, a.value_or(255));
}

// A point as two numbers or as [x, y], or a rect as four.
bool contains(const Rect& rect, Vm& vm, Rest given) {
  const auto number = [&](std::size_t i) { return from_ruby<double>(vm.mrb(), given[i]); };
  switch (given.size()) {
    case 1: return rect.contains(from_ruby<Vec2>(vm.mrb(), given[0]));
    case 2: return rect.contains({number(0), number(1)});
    case 4: return rect.encloses({number(0), number(1), number(2), number(3)});
    default: fail(Fault::argument, "expected a point or a Rect, got ", given.size(), " arguments");
  }
}

Color normalized(Color color) { return color; }
Vec2 point(Vec2 value) { return value; }

}  // namespace

void bind_maths(Vm& vm) {
  Class<Vec2>(vm, "Vec2")
      .also_named("Mathf", "Vec2")
      .constructor<&new_vec2>()
      .method<&Vec2::x>("x")
      .method<&Vec2::y>("y")
      .method<&add<Vec2>>("+")
      .method<&subtract<Vec2>>("-")
      .method<&multiply>("*")
      .method<&divide>("/")
      .method<&negate<Vec2>>("-@")
      .method<&equals<Vec2>>("==")
      .method<&Vec2::length>("length")
      .method<&Vec2::normalized>("normalized")
      .method<&Vec2::angle>("angle")
      .method<&Vec2::rotated>("rotated")
      .method<&Vec2::dot>("dot")
      .method<&Vec2::cross>("cross")
      .method<&Vec2::distance_to>("distance_to")
      .method<&Vec2::lerp>("lerp")
      .class_method<&Vec2::from_angle>("from_angle");

  Class<Vec3>(vm, "Vec3")
      .also_named("Mathf", "Vec3")
      .constructor<&new_vec3>()
      .method<&Vec3::x>("x")
      .method<&Vec3::y>("y")
      .method<&Vec3::z>("z")
      .method<&add<Vec3>>("+")
      .method<&subtract<Vec3>>("-")
      .method<&multiply3>("*")
      .method<&divide3>("/")
      .method<&negate<Vec3>>("-@")
      .method<&equals<Vec3>>("==");

  Class<Rect>(vm, "Rect")
      .also_named("Graphics", "Rect")
      .constructor<&new_rect, Points::spread>()
      .method<&Rect::x>("x")
      .method<&Rect::y>("y")
      .method<&Rect::w>("w")
      .method<&Rect::h>("h")
      .method<&Rect::right>("right")
      .method<&Rect::bottom>("bottom")
      .method<&Rect::center>("center")
      .method<&contains, Points::spread>("contains?")
      .method<&Rect::overlaps>("overlaps?")
      .method<&equals<Rect>>("==");

  Module(vm, "Mathf")
      .function<&mathf::lerp>("lerp")
      .function<&mathf::inverse_lerp>("inverse_lerp")
      .function<&mathf::smoothstep>("smoothstep")
      .function<&mathf::remap>("remap")
      .function<&mathf::clamp>("clamp")
      .function<&mathf::wrap>("wrap")
      .function<&mathf::move_toward>("move_toward")
      .function<&mathf::sign>("sign")
      .function<&mathf::distance, Points::spread>("distance")
      .function<&mathf::distance_squared, Points::spread>("distance_squared")
      .function<&mathf::deg_to_rad>("deg_to_rad")
      .function<&mathf::rad_to_deg>("rad_to_deg")
      .function<&noise_at, Points::spread>("noise")
      .function<&random_int>("random_int")
      .function<&random_float>("random_float");

  Module(vm, vm.kernel()).mixed_in<&rgb>("rgb");
  Module(vm, "Internal").function<&normalized>("color").function<&point>("point");
}

}  // namespace gmr::bindings
