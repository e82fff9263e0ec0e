#pragma once

namespace gmr {

// Thirty sixtieths add up to a little under a half. What is due within this much is due now, so
// that rounding never makes it a frame late.
inline constexpr double time_slack = 1e-9;

// How many rings of a timer, or frames of a clip, one step makes up for. The rest are dropped.
inline constexpr double most_catching_up = 1000;

}  // namespace gmr
