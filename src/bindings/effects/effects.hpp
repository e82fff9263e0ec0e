#pragma once

#include "bindings/values.hpp"
#include "core/effects/draw_blocks.hpp"
#include "core/effects/emitter.hpp"
#include "core/lifetime/running_list.hpp"

// What the tables of the effects share.

namespace gmr::bindings {

struct Emitters : RunningList<Emitter> {
  using RunningList::RunningList;

  // The seed of the last emitter that was given none. They count down, away from a game's own.
  std::uint64_t last_seed = 0;
};

void bind_emitters(ruby::Vm& vm);
void bind_patterns(ruby::Vm& vm);
void bind_shaders(ruby::Vm& vm);

}  // namespace gmr::bindings

namespace gmr::ruby {

template <>
struct Names<Blend> {
  static constexpr std::string_view what = "blend mode";
  static constexpr std::array<Name<Blend>, 3> list{
      {{"normal", Blend::normal}, {"add", Blend::add}, {"multiply", Blend::multiply}}};
};

}  // namespace gmr::ruby
