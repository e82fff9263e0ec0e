#include "base/math/vec2.hpp"

#include "base/math/mathf.hpp"

namespace gmr {

double Vec2::angle() const { return mathf::rad_to_deg(std::atan2(y, x)); }

Vec2 Vec2::rotated(double degrees) const {
  const Vec2 axis = from_angle(degrees);
  return axis * x + axis.perpendicular() * y;
}

Vec2 Vec2::from_angle(double degrees) {
  const double turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);
  if (turn == 0) return {1, 0};
  if (turn == 90 || turn == -270) return {0, 1};
  if (turn == 180 || turn == -180) return {-1, 0};
  if (turn == 270 || turn == -90) return {0, -1};
  const double radians = mathf::deg_to_rad(turn);
  return {std::cos(radians), std::sin(radians)};
}

}  // namespace gmr
