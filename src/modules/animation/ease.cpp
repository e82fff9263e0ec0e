#include "modules/animation/ease.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "base/error.hpp"

// Robert Penner's curves, with their usual constants. Each is written once, easing in.

namespace gmr {
namespace {

using std::numbers::pi;
using Curve = double (*)(double);

double linear(double t) { return t; }
double quad(double t) { return t * t; }
double cubic(double t) { return t * t * t; }
double quart(double t) { return quad(t * t); }
double quint(double t) { return quart(t) * t; }
double sine(double t) { return 1 - std::cos(t * pi / 2); }
double expo(double t) { return std::exp2(10 * (t - 1)); }
double circ(double t) { return 1 - std::sqrt(1 - t * t); }

double pull_back(double t, double pull) { return t * t * (t + pull * (t - 1)); }
double back(double t) { return pull_back(t, 1.70158); }
double spring(double t, double period) { return expo(t) * std::cos((1 - t) * 2 * pi / period); }
double elastic(double t) { return spring(t, 0.3); }
// Easing both ways squeezes each half, which these two make up for.
double wide_back(double t) { return pull_back(t, 1.70158 * 1.525); }
double wide_elastic(double t) { return spring(t, 0.45); }

// Four arcs of one parabola, each half as wide as the one after it.
double bounce(double t) {
  const double x = (1 - t) * 2.75;
  const auto arc = [x](double middle, double radius) { return quad(radius) - quad(x - middle); };
  if (x < 1) return arc(0, 1);
  if (x < 2) return arc(1.5, 0.5);
  return x < 2.5 ? arc(2.25, 0.25) : arc(2.625, 0.125);
}

template <Curve In>
double out(double t) {
  return 1 - In(1 - t);
}

template <Curve In>
double in_out(double t) {
  return t < 0.5 ? In(2 * t) / 2 : 1 - In(2 - 2 * t) / 2;
}

struct Entry {
  std::string_view name;
  Curve curve;
};

// clang-format off
constexpr auto entries = std::to_array<Entry>({
    {"linear", linear},
    {"in_quad", quad},       {"out_quad", out<quad>},       {"in_out_quad", in_out<quad>},
    {"in_cubic", cubic},     {"out_cubic", out<cubic>},     {"in_out_cubic", in_out<cubic>},
    {"in_quart", quart},     {"out_quart", out<quart>},     {"in_out_quart", in_out<quart>},
    {"in_quint", quint},     {"out_quint", out<quint>},     {"in_out_quint", in_out<quint>},
    {"in_sine", sine},       {"out_sine", out<sine>},       {"in_out_sine", in_out<sine>},
    {"in_expo", expo},       {"out_expo", out<expo>},       {"in_out_expo", in_out<expo>},
    {"in_circ", circ},       {"out_circ", out<circ>},       {"in_out_circ", in_out<circ>},
    {"in_back", back},       {"out_back", out<back>},       {"in_out_back", in_out<wide_back>},
    {"in_elastic", elastic}, {"out_elastic", out<elastic>}, {"in_out_elastic", in_out<wide_elastic>},
    {"in_bounce", bounce},   {"out_bounce", out<bounce>},   {"in_out_bounce", in_out<bounce>},
});
// clang-format on

constexpr auto all_names = [] {
  std::array<std::string_view, entries.size()> names;
  for (std::size_t i = 0; i < entries.size(); ++i) names[i] = entries[i].name;
  return names;
}();

}  // namespace

Ease Ease::named(std::string_view name) {
  for (const Entry& entry : entries) {
    if (entry.name == name) return Ease(entry.curve);
  }
  fail_unknown("ease", name, all_names);
}

std::span<const std::string_view> Ease::names() { return all_names; }

}  // namespace gmr
