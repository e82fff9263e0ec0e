#pragma once

#include <cmath>

namespace gmr {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
  constexpr Vec2 operator-() const { return {0 - x, 0 - y}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }

  constexpr double dot(Vec2 other) const { return x * other.x + y * other.y; }
  constexpr double cross(Vec2 other) const { return x * other.y - y * other.x; }
  constexpr double length_squared() const { return dot(*this); }
  double length() const { return std::sqrt(length_squared()); }
  double distance_to(Vec2 other) const { return (other - *this).length(); }
  bool finite() const { return std::isfinite(x) && std::isfinite(y); }

  // Turned 90 degrees clockwise, with y pointing down.
  constexpr Vec2 perpendicular() const { return {0 - y, x}; }
  // The zero vector stays zero.
  Vec2 normalized() const {
    const double size = length();
    return size > 0 ? *this / size : Vec2{};
  }
  constexpr Vec2 lerp(Vec2 to, double t) const { return t == 1 ? to : *this + (to - *this) * t; }

  // Angles are degrees, clockwise from the x axis.
  double angle() const;
  Vec2 rotated(double degrees) const;
  // The unit vector at an angle. It is exact at quarter turns, so that tiles stay on their grid.
  static Vec2 from_angle(double degrees);
};

}  // namespace gmr
