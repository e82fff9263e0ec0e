#include "modules/graphics/bind/graphics.hpp"
#include "modules/text/bind/font_cache.hpp"
#include "modules/text/bind/text_objects.hpp"
#include "modules/text/text_painter.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"

namespace gmr::ruby {

struct FontOptions {
  std::optional<double> size;
  int index = 0;
  std::optional<double> weight;
};

struct TextOptions {
  Font* font = nullptr;
  Align align = Align::start;
  std::optional<double> wrap;
  double z = 0;
  int layer = default_layer;

  TextStyle style() const { return {font, align, wrap}; }
  bindings::DrawOptions order() const { return {z, layer}; }
};

template <>
struct Keywords<FontOptions> {
  static constexpr std::array list{keyword<&FontOptions::size>("size"),
                                   keyword<&FontOptions::index>("index"),
                                   keyword<&FontOptions::weight>("weight")};
};

template <>
struct Keywords<TextOptions> {
  static constexpr std::array list{
      keyword<&TextOptions::font>("font"), keyword<&TextOptions::align>("align"),
      keyword<&TextOptions::wrap>("wrap"), keyword<&TextOptions::z>("z"),
      keyword<&TextOptions::layer>("layer")};
};

template <>
struct Keywords<TextStyle> {
  static constexpr std::array list{keyword<&TextStyle::font>("font"),
                                   keyword<&TextStyle::wrap>("wrap")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

void draw_at(TextPainter& painter, Graphics& graphics, std::string_view words, double x, double y,
             double size, std::optional<Color> color, const TextOptions& options) {
  painter.draw(graphics, place(graphics, {x, y}, options.order()), words, size,
               color.value_or(white), options.style());
}

void draw_on(TextPainter& painter, Graphics& graphics, std::string_view words,
             const Transform& transform, double size, std::optional<Color> color,
             const TextOptions& options) {
  painter.draw(graphics, place(graphics, transform, options.order()), words, size,
               color.value_or(white), options.style());
}

// Every other shape has its transform first, so text takes it there too.
void draw_on_first(TextPainter& painter, Graphics& graphics, const Transform& transform,
                   std::string_view words, double size, std::optional<Color> color,
                   const TextOptions& options) {
  draw_on(painter, graphics, words, transform, size, color, options);
}

mrb_value draw_text(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) > 1 && native<Transform>(mrb_get_argv(mrb)[1]) != nullptr) {
    return function_thunk<&draw_on>(mrb, self);
  }
  return overload_thunk<Transform, &function_thunk<&draw_on_first>, &function_thunk<&draw_at>>(
      mrb, self);
}

double measure_text(TextPainter& painter, std::string_view words, double size,
                    const TextStyle& style) {
  return painter.measure(words, size, style).x;
}

Font& load(FontCache& fonts, std::string_view path, FontOptions options) {
  return fonts.load(path, options.size, {options.index, options.weight});
}

mrb_value base_size(const Font& font, Vm& vm) {
  const bool whole = font.base_size == std::floor(font.base_size) && font.base_size < 1e9;
  return whole ? to_ruby(vm.mrb(), static_cast<int>(font.base_size))
               : to_ruby(vm.mrb(), font.base_size);
}

int glyph_count(const Font& font) { return font.typeface->metrics().glyph_count; }

template <class Holder>
void set_fallbacks(Holder& holder, const std::vector<Font*>& fonts) {
  for (const Font* font : fonts) {
    if (font == nullptr) fail(Fault::type, "expected a Font, got nil");
  }
  holder.fallbacks.assign(fonts.begin(), fonts.end());
}

class Fonts final : public Subsystem {
 public:
  explicit Fonts(Vm& vm) : cache_(vm) { vm.provide(cache_); }

  void asset_changed(const std::string& path) override { cache_.reload(path); }

 private:
  FontCache cache_;
};

}  // namespace

std::unique_ptr<Subsystem> bind_text(Vm& vm) {
  Class<Font>(vm, "Font")
      .also_named("Graphics", "Font")
      .class_method<&load>("load")
      .class_property<&TextPainter::fallbacks, &set_fallbacks<TextPainter>>("fallbacks")
      .property<&Font::fallbacks, &set_fallbacks<Font>>("fallbacks")
      .method<&base_size>("base_size")
      .method<&glyph_count>("glyph_count");

  bind_text_objects(vm);

  Module(vm, "Graphics")
      .raw_function("draw_text", &spreading_thunk<&draw_text>)
      .function<&measure_text>("measure_text")
      .function<&TextPainter::measure>("text_size");
  return std::make_unique<Fonts>(vm);
}

}  // namespace gmr::bindings
