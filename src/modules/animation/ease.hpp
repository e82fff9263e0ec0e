#pragma once

#include <span>
#include <string_view>

namespace gmr {

// A curve from (0, 0) to (1, 1), which may overshoot between them.
class Ease {
 public:
  // Linear.
  Ease() = default;
  // Throws for a name that is not in names().
  static Ease named(std::string_view name);
  static std::span<const std::string_view> names();

  // Exactly 0 up to t = 0, and exactly 1 from t = 1.
  double operator()(double t) const { return t <= 0 ? 0 : (t >= 1 ? 1 : curve_(t)); }

 private:
  using Curve = double (*)(double);
  explicit Ease(Curve curve) : curve_(curve) {}

  Curve curve_ = [](double t) { return t; };
};

}  // namespace gmr
