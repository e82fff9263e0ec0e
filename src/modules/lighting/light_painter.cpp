#include "modules/lighting/light_painter.hpp"

#include <algorithm>
#include <bit>

#include "modules/lighting/normals.hpp"

namespace gmr::lighting {
namespace {

using geometry::Box;

// Light is smooth, so a light map needs about this many rows however large the target is.
constexpr double light_map_rows = 360;
constexpr double default_wall_pixels = 16;
// How high a light hangs over normal maps, in radii.
constexpr double light_height = 0.25;

// The shader blurs over a fixed number of rays, so fewer rays make a softer edge.
int rays_for(double softness) {
  return static_cast<int>(ShadowMap::max_rays / (1 + 4.5 * softness));
}

Color halved(Color color) {
  const Color full = color.premultiplied();
  const auto half = [](int channel) { return static_cast<std::uint8_t>((channel + 1) / 2); };
  return {half(full.r), half(full.g), half(full.b), 255};
}

Vertex vertex_at(Vec2 position, Vec2 uv) {
  return {static_cast<float>(position.x), static_cast<float>(position.y), static_cast<float>(uv.x),
          static_cast<float>(uv.y), white};
}

void set_color(LightUniforms& uniforms, const Light& light) {
  const double strength = std::min(light.intensity(), 1e6) * light.color.a / (255.0 * 255 * 2);
  uniforms.red = static_cast<float>(light.color.r * strength);
  uniforms.green = static_cast<float>(light.color.g * strength);
  uniforms.blue = static_cast<float>(light.color.b * strength);
}

// A cone fades inwards from its edge.
void set_cone(LightUniforms& uniforms, const Light& light) {
  const Vec2 axis = light.transform().world_matrix().x.normalized();
  const double outer = *light.cone() / 2;
  const double fade = std::min(outer, 1 + std::min(outer, 45.0) * light.softness());
  uniforms.axis_x = static_cast<float>(axis.x);
  uniforms.axis_y = static_cast<float>(axis.y);
  uniforms.cone_outer = static_cast<float>(Vec2::from_angle(outer).x);
  uniforms.cone_inner = static_cast<float>(Vec2::from_angle(outer - fade).x + 1e-6);
}

}  // namespace

LightPainter::LightPainter(Graphics& graphics, physics::World& world, RunningThings& things,
                           TextureStore& textures, ShaderStore& shaders)
    : graphics_(graphics),
      world_(world),
      things_(things),
      lights_(things),
      shaders_(shaders),
      pool_(textures) {}

void LightPainter::draw(const Lighting& lighting) {
  const Placement world = graphics_.place(Vec2{});
  const auto view = graphics_.visible_rect(world);
  if (!view) return;
  const Vec2 target = graphics_.target_size();
  DrawList& drawn = graphics_.list();
  const bool has_normals = !drawn.normal_mapped().empty();
  const double scale = has_normals ? 1 : 1 / std::max(1.0, std::round(target.y / light_map_rows));
  const Size size{static_cast<int>(std::ceil(target.x * scale)),
                  static_cast<int>(std::ceil(target.y * scale))};

  LightTextures& textures = pool_.take(graphics_);
  const TextureId light_map = textures.light_map.fitted(size);
  const Scope* scene = things_.entered();
  Frame frame{lighting,
              textures,
              *view,
              *world.to_pixels.inverse(),
              scale,
              {},
              scene != nullptr && !scene->active()};
  if (has_normals) {
    const TextureId normals = frame.normals.texture = textures.normals.fitted(size);
    paint_normals(drawn, shaders_, list_);
    graphics_.frame_list().add_canvas_pass(normals, size, TextureId::none, list_);
  }

  list_.reset(halved(lighting.ambient));
  textures.shadows.clear();
  // A scene that is drawn under another keeps its lights, though they are paused.
  lights_.each([&](Light& light) {
    if (light.enabled && (light.runs() || light.scope() == scene)) paint(light, frame);
  });
  textures.shadows.upload();
  graphics_.frame_list().add_canvas_pass(light_map, size, TextureId::none, list_);

  const Vec2 uv{target.x * scale / size.width, target.y * scale / size.height};
  const auto corner = [&](Vec2 share) { return vertex_at(target * share, uv * share); };
  drawn.begin_pass();
  drawn.add_blended(Blend::light, {light_map, scale < 1 ? Filter::bilinear : Filter::point},
                    {corner({0, 0}), corner({1, 0}), corner({1, 1}), corner({0, 1})});
  drawn.begin_pass();
}

void LightPainter::paint(Light& light, const Frame& frame) {
  const Transform& transform = light.transform();
  const Affine& matrix = transform.world_matrix();
  const double radius = light.radius() * std::max(matrix.x.length(), matrix.y.length());
  const Affine to_pixels =
      graphics_.place_unturned(transform).to_pixels * Affine::scaling({radius, radius});
  if (light.intensity() == 0 || light.cone() == 0.0 || !to_pixels.inverse() ||
      !graphics_.visible(to_pixels.bounds({-1, -1, 2, 2}))) {
    return;
  }
  // With parallax, it shines from the place in the world where it is seen.
  const Vec2 center =
      transform.world_parallax() == 1 ? matrix.origin : frame.to_world.point(to_pixels.origin);
  cast_shadows(light, center, radius, frame);

  const Affine to_map = Affine::scaling({frame.map_scale, frame.map_scale}) * to_pixels;
  const double pixels = to_map.x.length();
  const double depth =
      frame.lighting.wall_depth.value_or(default_wall_pixels * graphics_.image_scale());
  const double wall_depth = std::clamp(depth / radius, 1e-4, 1e4);
  const ShadowMap& shadows = light.shadow_map;
  // Scaling a light map up spreads it by a pixel, which must not show behind a thin wall.
  const auto bias = static_cast<float>(frame.map_scale < 1 ? std::min(1 / pixels, 1.0) : 0);
  const auto place =
      shadows.walls.empty() ? ShadowAtlas::Place{} : frame.textures.shadows.add(shadows, bias);

  LightUniforms uniforms{};
  set_color(uniforms, light);
  const bool has_cone = light.cone().value_or(360) < 360;
  if (has_cone) set_cone(uniforms, light);
  uniforms.spread = static_cast<float>(std::min(1.0, 3 * light.softness()));
  uniforms.row = static_cast<float>(place.row);
  uniforms.rays = static_cast<float>(shadows.walls.size());
  uniforms.wall_depth = static_cast<float>(wall_depth);
  uniforms.center_x = static_cast<float>(to_map.origin.x);
  uniforms.center_y = static_cast<float>(to_map.origin.y);
  uniforms.height = static_cast<float>(pixels * light_height);
  const auto numbers = std::bit_cast<std::array<float, 16>>(uniforms);
  const bool has_normals = frame.normals.texture != TextureId::none;
  const ShaderId shader = shaders_.light(!shadows.walls.empty(), has_cone, has_normals);
  list_.set_state(
      {.blend = Blend::add, .shader = shader, .numbers = numbers, .textures = {&frame.normals, 1}});

  const Octagon outline = lit_outline(shadows, wall_depth, visible_reach(uniforms, has_normals));
  const auto corner = [&](int i) { return vertex_at(to_map.point(outline[i]), outline[i]); };
  for (const auto& [a, b, c, d] : {std::array{0, 1, 2, 3}, {0, 3, 4, 7}, {4, 5, 6, 7}}) {
    list_.add({}, {place.page}, {corner(a), corner(b), corner(c), corner(d)});
  }
}

void LightPainter::cast_shadows(Light& light, Vec2 center, double radius, const Frame& frame) {
  if (!light.shadows || frame.lighting.occluders.kind == Occluders::Kind::none) {
    return light.shadow_map.walls.clear();
  }
  if (frame.paused && !light.shadow_map.walls.empty()) return;
  const Box point{center, center};
  Box near = point.grown(radius);
  // Of a light that is larger than the view, only what lies between the two can shade what is seen.
  const Box between = Box::of(frame.view).joined(point);
  const Box room = between.grown(between.half_perimeter() / 8);
  if (radius > frame.view.size().length()) {
    near = {{std::max(near.low.x, room.low.x), std::max(near.low.y, room.low.y)},
            {std::min(near.high.x, room.high.x), std::min(near.high.y, room.high.y)}};
  }
  caster_.begin(center, radius, rays_for(light.softness()));
  gather_occluders(world_, frame.lighting.occluders, light, center, near, caster_);
  caster_.finish(light.shadow_map);
}

}  // namespace gmr::lighting
