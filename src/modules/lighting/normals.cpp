#include "modules/lighting/normals.hpp"

namespace gmr::lighting {

void paint_normals(const DrawList& drawn, LightShaders& shaders, DrawList& out) {
  constexpr Color flat{128, 128, 128, 255};
  out.reset(flat);
  const auto mapped = drawn.normal_mapped();
  auto next = mapped.begin();
  for (const DrawList::Pass& pass : drawn.passes()) {
    const auto runs = drawn.runs_of(pass);
    std::size_t index = pass.first_run;
    if (index + runs.size() <= mapped.front().run) continue;
    pass.clear ? out.clear(flat) : out.begin_pass();
    for (const DrawList::Run& run : runs) {
      const Sampler* normals =
          next != mapped.end() && next->run == index ? &next->normals : nullptr;
      if (normals != nullptr) ++next;
      ++index;
      // A glow or a stain changes a surface's colour, and not its shape.
      const DrawState state = drawn.states()[run.state];
      if (state.blend != Blend::normal) continue;
      if (normals != nullptr) {
        out.set_state(
            {.shader = shaders.mapped_normals(), .textures = {normals, 1}, .mask = state.mask});
      } else {
        out.set_state({.shader = shaders.flat_normals(), .mask = state.mask});
      }
      for (const Quad& quad : drawn.quads().subspan(run.first, run.count)) {
        out.add(run.order(), run.sampler, quad);
      }
    }
  }
}

}  // namespace gmr::lighting
