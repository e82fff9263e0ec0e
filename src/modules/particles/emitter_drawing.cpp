#include "modules/particles/emitter.hpp"
#include "modules/transform/transform.hpp"

namespace gmr {
namespace {

// In image pixels, for a particle with neither a texture nor a size.
constexpr double plain_side = 4;

// Colours are mixed premultiplied, so that a fade to :transparent does not pass through grey.
Color tint_at(const OverLife<Color>& premultiplied, double age, double alpha) {
  const auto channel = [&](std::uint8_t Color::*part) {
    const double mixed = premultiplied.at(age, [&](Color color) -> double { return color.*part; });
    return static_cast<std::uint8_t>(static_cast<int>(mixed * alpha * 2 + 1) / 2);
  };
  return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

}  // namespace

[[gnu::flatten]] void Emitter::draw(Graphics& graphics) const {
  if (particles_.empty()) return;
  const Placement at = def_.local ? graphics.place(*transform_, def_.layer)
                                  : graphics.place_unturned(*transform_, def_.layer);
  const Affine& m = at.to_pixels;
  const Vec2 pivot = birthplace().origin;

  Rect source{0, 0, plain_side, plain_side};
  Sampler sampler;
  UvRect uv;
  if (texture_ != nullptr) {
    source = def_.source.value_or(texture_->whole());
    sampler = graphics.sampler_for(*texture_);
    // Particles come in every size, and all get the border of a small one.
    uv = uv_within(*texture_, source, sampler.filter, Affine::scaling({0.125, 0.125}));
  }
  const double aspect = source.h / source.w;
  const double own_width = source.w * graphics.image_scale();
  const OverLife<RandomRange> size =
      def_.size.value_or(OverLife<RandomRange>{{RandomRange{own_width, own_width}}});
  OverLife<Color> colors = def_.color;
  for (Color& color : colors.stops) color = color.premultiplied();

  for (const Particle& particle : particles_) {
    const auto pick = [&](RandomRange span) { return span.at(particle.variety); };
    const double degrees = particle.rotation + particle.turn * particle.age;
    Vec2 axis =
        def_.align && particle.velocity != Vec2{} ? particle.velocity.normalized() : Vec2{1, 0};
    if (degrees != 0) axis = axis.rotated(degrees);
    axis = axis * (size.at(particle.age, pick) / 2);

    const Vec2 center = m.point(particle.position - pivot);
    const Vec2 across = m.vector(axis);
    const Vec2 down = m.vector(axis.perpendicular() * aspect);
    const Vec2 reach{std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
    if (!graphics.visible({center.x - reach.x, center.y - reach.y, 2 * reach.x, 2 * reach.y})) {
      continue;
    }
    graphics.add_quad(at.order, sampler,
                      {center - across - down, center + across - down, center + across + down,
                       center - across + down},
                      uv, tint_at(colors, particle.age, def_.alpha.at(particle.age, pick)));
  }
}

}  // namespace gmr
