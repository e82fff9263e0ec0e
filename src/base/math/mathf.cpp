#include "base/math/mathf.hpp"

#include <cmath>

#include "base/error.hpp"

namespace gmr::mathf {
namespace {

void check_order(double low, double high) {
  if (low > high) fail(Fault::argument, "the low end, ", low, ", is above the high end, ", high);
}

}  // namespace

double clamp(double v, double low, double high) {
  check_order(low, high);
  return std::fmin(std::fmax(v, low), high);
}

double smoothstep(double edge0, double edge1, double x) {
  if (edge0 == edge1) return x < edge0 ? 0 : 1;
  const double t = clamp(inverse_lerp(edge0, edge1, x), 0, 1);
  return t * t * (3 - 2 * t);
}

double wrap(double v, double low, double high) {
  check_order(low, high);
  if (v >= low && v < high) return v;
  const double offset = std::fmod(v - low, high - low);
  const double wrapped = (offset < 0 ? high : low) + offset;
  return wrapped < high ? wrapped : low;
}

double move_toward(double v, double target, double step) {
  return std::abs(target - v) <= step ? target : v + sign(target - v) * step;
}

double lerp_degrees(double from, double to, double t) {
  return from + std::remainder(std::fmod(to, 360) - std::fmod(from, 360), 360) * t;
}

double distance_squared(double x1, double y1, double x2, double y2) {
  return (x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1);
}

double distance(double x1, double y1, double x2, double y2) { return std::hypot(x2 - x1, y2 - y1); }

}  // namespace gmr::mathf
