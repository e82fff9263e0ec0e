#include "modules/graphics/effects/patterns.hpp"

#include "modules/graphics/bind/graphics.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"

namespace gmr::ruby {

template <>
struct Names<Axes> {
  static constexpr std::string_view what = "axis";
  static constexpr std::array<Name<Axes>, 3> list{
      {{"x", Axes::x}, {"y", Axes::y}, {"both", Axes::both}}};
};

template <>
struct Convert<Border> {
  static Border from(mrb_state* mrb, mrb_value value) {
    if (mrb_array_p(value) && RARRAY_LEN(value) != 4) {
      fail_type(mrb, value, "a number or [left, top, right, bottom]");
    }
    const auto side = [&](int i) {
      return from_ruby<double>(mrb, mrb_array_p(value) ? RARRAY_PTR(value)[i] : value);
    };
    return {side(0), side(1), side(2), side(3)};
  }
};

struct TiledOptions : bindings::DrawOptions {
  Vec2 offset;
  double scale = 1;
};

template <>
struct Keywords<TiledOptions> {
  using O = TiledOptions;
  static constexpr std::array list{keyword<&O::offset>("offset"), keyword<&O::scale>("scale"),
                                   keyword<&O::z>("z"), keyword<&O::layer>("layer")};
};

struct EndlessOptions : bindings::DrawOptions {
  Axes along = Axes::both;
};

template <>
struct Keywords<EndlessOptions> {
  using O = EndlessOptions;
  static constexpr std::array list{keyword<&O::along>("along"), keyword<&O::z>("z"),
                                   keyword<&O::layer>("layer")};
};

struct SliceOptions : bindings::DrawOptions {
  Border border;
  double scale = 1;
  std::optional<Rect> source;
};

template <>
struct Keywords<SliceOptions> {
  using O = SliceOptions;
  static constexpr std::array list{keyword<&O::border>("border").required(),
                                   keyword<&O::scale>("scale"), keyword<&O::source>("source_rect"),
                                   keyword<&O::z>("z"), keyword<&O::layer>("layer")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using Tint = std::optional<Color>;

void tiled(const Texture& texture, Graphics& graphics, const Placement& at, Vec2 size, Color tint,
           const TiledOptions& options) {
  const double pixel = positive(options.scale, "scale") * graphics.image_scale();
  const Vec2 corner = -options.offset / pixel;
  draw_tiled(graphics, texture, at * Affine::placing(options.offset, {1, 0}, {pixel, pixel}),
             {corner.x, corner.y, not_negative(size.x, "the width") / pixel,
              not_negative(size.y, "the height") / pixel},
             tint);
}

void nine_slice(const Texture& texture, Graphics& graphics, const Placement& at, Vec2 size,
                Color tint, const SliceOptions& options) {
  draw_nine_slice(graphics, texture, options.source.value_or(texture.whole()), options.border,
                  positive(options.scale, "scale") * graphics.image_scale(), at, size, tint);
}

// The two ways to say where a rect goes.
template <auto Draw, class Options>
struct Filling {
  static void at(const Texture& texture, Graphics& graphics, double x, double y, double w, double h,
                 Tint tint, Options options) {
    Draw(texture, graphics, place(graphics, {x, y}, options), {w, h}, tint.value_or(white),
         options);
  }
  static void on(const Texture& texture, Graphics& graphics, const Transform& transform, double w,
                 double h, Tint tint, Options options) {
    Draw(texture, graphics, place(graphics, transform, options), {w, h}, tint.value_or(white),
         options);
  }
  static mrb_value thunk(mrb_state* mrb, mrb_value self) {
    spread_points(mrb);
    return overload_thunk<Transform, &method_thunk<Texture, &on>, &method_thunk<Texture, &at>>(
        mrb, self);
  }
};

void endless(const Texture& texture, Graphics& graphics, const Transform& transform, Tint tint,
             EndlessOptions options) {
  Placement at = graphics.place_image(transform, options.layer);
  at.order.z += options.z;
  draw_endless(graphics, texture, at, options.along, tint.value_or(white));
}

}  // namespace

void bind_patterns(Vm& vm) {
  Module(vm, "Texture")
      .raw_method("draw_tiled", &Filling<&tiled, TiledOptions>::thunk)
      .raw_method("draw_nine_slice", &Filling<&nine_slice, SliceOptions>::thunk)
      .raw_method("draw_endless", &method_thunk<Texture, &endless>);
}

}  // namespace gmr::bindings
