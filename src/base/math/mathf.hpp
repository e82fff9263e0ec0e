#pragma once

#include <numbers>

// Everyday arithmetic on plain numbers. A range of no width gives its low end and never a NaN.
namespace gmr::mathf {

constexpr double deg_to_rad(double degrees) { return degrees * (std::numbers::pi / 180); }
constexpr double rad_to_deg(double radians) { return radians * (180 / std::numbers::pi); }

constexpr double lerp(double a, double b, double t) { return t == 1 ? b : a + (b - a) * t; }
constexpr double inverse_lerp(double a, double b, double v) {
  return a == b ? 0 : (v - a) / (b - a);
}
constexpr double remap(double v, double a, double b, double c, double d) {
  return lerp(c, d, inverse_lerp(a, b, v));
}
constexpr double sign(double v) { return v > 0 ? 1 : (v < 0 ? -1 : 0); }

double clamp(double v, double low, double high);
double smoothstep(double edge0, double edge1, double x);
// The result is at least `low` and less than `high`.
double wrap(double v, double low, double high);
double move_toward(double v, double target, double step);
// Goes the shorter way round.
double lerp_degrees(double from, double to, double t);
double distance_squared(double x1, double y1, double x2, double y2);
double distance(double x1, double y1, double x2, double y2);

}  // namespace gmr::mathf
