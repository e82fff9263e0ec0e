#pragma once

#include <cstdint>

namespace gmr {

struct NoiseDef {
  int octaves = 1;
  std::int64_t seed = 0;
};

// Gradient noise from -1 to 1. It uses only arithmetic that IEEE 754 defines exactly, so every
// platform gets the same bits. Throws unless there are 1 to 16 octaves.
double noise(double x, double y, double z, const NoiseDef& def);

}  // namespace gmr
