// The parts of Ruby's core library that mruby lacks and that need C++. The rest are in
// stdlib/ruby.
#pragma once

#include <cstdint>

struct mrb_state;

namespace gmr::ruby {

// Call once on a new VM, before stdlib/ruby is loaded.
void open_stdlib(mrb_state* mrb);

// The generator behind `rand`, `shuffle` and `sample`. A seed gives the same numbers on every
// platform.
void seed_random(mrb_state* mrb, std::uint64_t seed);
// The next bits, which it does not use up.
std::uint64_t peek_random(mrb_state* mrb);
// At least 0 and less than 1.
double random_unit(mrb_state* mrb);
// Either end may come up. `low` must not be above `high`.
std::int64_t random_between(mrb_state* mrb, std::int64_t low, std::int64_t high);

}  // namespace gmr::ruby
