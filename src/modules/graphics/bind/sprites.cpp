#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/sprite.hpp"
#include "modules/graphics/sprite_trees.hpp"
#include "script/binder.hpp"

namespace gmr::ruby {

struct TextureOptions : bindings::DrawOptions {
  std::optional<Rect> source;
};

template <>
struct Keywords<TextureOptions> {
  using O = TextureOptions;
  static constexpr std::array list{keyword<&O::source>("source_rect"), keyword<&O::z>("z"),
                                   keyword<&O::layer>("layer")};
};

template <>
struct Names<Filter> {
  static constexpr std::string_view what = "filter";
  static constexpr std::array<Name<Filter>, 2> list{
      {{"point", Filter::point}, {"bilinear", Filter::bilinear}}};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using Tint = std::optional<Color>;

void draw_ex(const Texture& texture, Graphics& graphics, double x, double y, double degrees,
             double scale, Tint tint, DrawOptions options) {
  const Placement at = place(graphics, {x, y}, options);
  const double size = scale * graphics.image_scale();
  graphics.draw(texture, texture.whole(),
                at * Affine::placing({}, Vec2::from_angle(degrees), {size, size}), texture.whole(),
                tint.value_or(white));
}

void draw_texture(const Texture& texture, Graphics& graphics, double x, double y, Tint tint,
                  const TextureOptions& options) {
  const Rect source = options.source.value_or(texture.whole());
  const double scale = graphics.image_scale();
  graphics.draw(texture, source, place(graphics, {x, y}, options) * Affine::scaling({scale, scale}),
                {0, 0, std::abs(source.w), std::abs(source.h)}, tint.value_or(white));
}

void draw_pro(const Texture& texture, Graphics& graphics, double sx, double sy, double sw,
              double sh, double x, double y, double w, double h, double degrees, Tint tint,
              DrawOptions options) {
  const Affine turn = Affine::placing({}, Vec2::from_angle(degrees));
  graphics.draw(texture, {sx, sy, sw, sh}, place(graphics, {x, y}, options) * turn,
                {-w / 2, -h / 2, w, h}, tint.value_or(white));
}

std::unique_ptr<Sprite> create(Texture& texture, Transform& transform) {
  return std::make_unique<Sprite>(texture, transform);
}

// It shares the transform, as a shallow copy does, and plays no clip.
std::unique_ptr<Sprite> copy(const Sprite& original) {
  auto sprite = create(original.texture(), original.transform());
  if (original.has_source()) sprite->set_frame(original.source(), original.trim());
  sprite->set_normal_map(original.normal_map());
  sprite->set_color(original.color());
  sprite->set_alpha(original.alpha());
  sprite->layer = original.layer;
  sprite->flip_x = original.flip_x;
  sprite->flip_y = original.flip_y;
  return sprite;
}

void draw(const Sprite& sprite, Graphics& graphics) { graphics.draw(sprite); }
double z(const Sprite& sprite) { return sprite.transform().z(); }
void set_z(Sprite& sprite, double z) { sprite.transform().set_z(z); }

// A whole number of pixels is an Integer, as a texture's size is.
template <double Vec2::*Side>
mrb_value side(const Sprite& sprite, Vm& vm) {
  const double pixels = sprite.size().*Side;
  const auto whole = static_cast<std::int64_t>(pixels);
  return static_cast<double>(whole) == pixels ? to_ruby(vm.mrb(), whole)
                                              : to_ruby(vm.mrb(), pixels);
}

void center_origin(Sprite& sprite, Graphics& graphics) {
  sprite.transform().set_origin(sprite.size() / graphics.pixels_per_unit() / 2);
}

void draw_tree(Transform& transform, SpriteTrees& trees) { trees.draw(transform); }

}  // namespace

void bind_sprites(Vm& vm) {
  Module(vm, "Transform2D")
      .raw_method("attach", &method_thunk<Transform, &SpriteTrees::attach>)
      .raw_method("detach", &method_thunk<Transform, &SpriteTrees::detach>)
      .raw_method("draw_tree", &method_thunk<Transform, &draw_tree>);

  Class<Texture>(vm, "Texture")
      .also_named("Graphics", "Texture")
      .method<&Texture::width>("width")
      .method<&Texture::height>("height")
      .field<&Texture::filter>("filter")
      .method<&draw_texture, Points::spread>("draw")
      .method<&draw_ex, Points::spread>("draw_ex")
      .method<&draw_pro, Points::spread>("draw_pro");

  Class<Sprite>(vm, "Sprite")
      .also_named("Graphics", "Sprite")
      .constructor<&create>()
      .copier<&copy>()
      .property<&Sprite::transform, &Sprite::set_transform>("transform")
      .property<&Sprite::texture, &Sprite::set_texture>("texture")
      .property<&Sprite::normal_map, &Sprite::set_normal_map>("normal_map")
      .property<&Sprite::source, &Sprite::set_source>("source_rect")
      .property<&Sprite::color, &Sprite::set_color>("color")
      .property<&Sprite::alpha, &Sprite::set_alpha>("alpha")
      .property<&z, &set_z>("z")
      .field<&Sprite::layer>("layer")
      .field<&Sprite::flip_x>("flip_x")
      .field<&Sprite::flip_y>("flip_y")
      .method<&Sprite::flip_x>("flipped_x?")
      .method<&Sprite::flip_y>("flipped_y?")
      .method<&side<&Vec2::x>>("width")
      .method<&side<&Vec2::y>>("height")
      .method<&center_origin>("center_origin")
      .direct_method<Graphics, &draw>("draw");
}

}  // namespace gmr::bindings
