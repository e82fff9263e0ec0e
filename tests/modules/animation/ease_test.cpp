#include "modules/animation/ease.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gmr {
namespace {

TEST(Ease, EveryCurveRunsFromZeroToOneWithoutAJump) {
  for (const std::string_view name : Ease::names()) {
    const Ease ease = Ease::named(name);
    EXPECT_EQ(ease(0), 0) << name;
    EXPECT_EQ(ease(1), 1) << name;
    double widest_step = 0;
    for (int i = 0; i < 10000; ++i) {
      widest_step = std::max(widest_step, std::abs(ease((i + 1) / 1e4) - ease(i / 1e4)));
    }
    EXPECT_LT(widest_step, 0.015) << name;
  }
}

// The values are those of Penner's closed forms.
TEST(Ease, CurvesHaveTheirUsualValues) {
  const struct {
    std::string_view name;
    double t;
    double value;
  } points[] = {{"linear", 0.3, 0.3},
                {"out_quad", 0.25, 0.4375},
                {"in_out_cubic", 0.75, 0.9375},
                {"in_quart", 0.5, 0.0625},
                {"out_quint", 0.5, 0.96875},
                {"in_out_sine", 0.25, 0.146447},
                {"out_expo", 0.5, 0.96875},
                {"in_circ", 0.6, 0.2},
                {"out_back", 0.5, 1.0876975},
                {"in_out_back", 0.25, -0.099682},
                {"out_elastic", 0.25, 0.911612},
                {"in_out_elastic", 0.25, 0.011969},
                {"out_bounce", 0.25, 0.472656},
                {"out_bounce", 0.5, 0.765625},
                {"out_bounce", 0.85, 0.945156},
                {"in_bounce", 0.05, 0.015469}};
  for (const auto& [name, t, value] : points)
    EXPECT_NEAR(Ease::named(name)(t), value, 1e-6) << name;
}

}  // namespace
}  // namespace gmr
