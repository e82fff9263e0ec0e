#include "base/math/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr int max_octaves = 16;
// The noise repeats at this distance, which keeps a cell's number within an integer.
constexpr double period = 4294967296.0;

// The finalizer of SplitMix64.
std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// From -1 to 1, out of the low 16 bits.
double signed_unit(std::uint64_t bits) { return static_cast<double>(bits & 0xffff) / 32767.5 - 1; }

double one_octave(const std::array<double, 3>& point, std::uint64_t key) {
  std::array<std::uint32_t, 3> cell{};
  std::array<double, 3> inside{};
  std::array<double, 3> eased{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    // Gradient noise is zero on its grid. Moving the grid lets whole numbers give values too.
    const double at = point[axis] + 0.5 + 0.25 * signed_unit(key >> (16 * axis));
    const double corner = std::floor(at);
    const double t = inside[axis] = at - corner;
    cell[axis] = static_cast<std::uint32_t>(static_cast<std::int64_t>(corner));
    eased[axis] = t * t * t * (t * (t * 6 - 15) + 10);
  }
  double sum = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    std::uint64_t hash = key;
    for (unsigned axis = 0; axis < 3; ++axis)
      hash = mix(hash + (cell[axis] + (corner >> axis & 1)));
    double slope = 0;
    double weight = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const bool is_far = (corner >> axis & 1) != 0;
      slope += signed_unit(hash >> (16 * axis)) * (is_far ? inside[axis] - 1 : inside[axis]);
      weight *= is_far ? eased[axis] : 1 - eased[axis];
    }
    sum += weight * slope;
  }
  return sum;
}

}  // namespace

double noise(double x, double y, double z, const NoiseDef& def) {
  if (def.octaves < 1 || def.octaves > max_octaves) {
    fail(Fault::range, "octaves must be from 1 to the limit of ", max_octaves, ", got ",
         def.octaves);
  }
  std::array point{std::fmod(x, period), std::fmod(y, period), std::fmod(z, period)};
  auto key = static_cast<std::uint64_t>(def.seed);
  double sum = 0;
  double total = 0;
  double strength = 1;
  for (int octave = 0; octave < def.octaves; ++octave, strength /= 2) {
    key = mix(key + 0x9e3779b97f4a7c15);
    sum += strength * one_octave(point, key);
    total += strength;
    for (double& coordinate : point) coordinate *= 2;
  }
  // Unscaled, it would seldom pass 0.6. The clamp trims the rare peak that is now too high.
  return std::clamp(1.5 * sum / total, -1.0, 1.0);
}

}  // namespace gmr
