#include "modules/text/bind/text_objects.hpp"

#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/sprite.hpp"
#include "modules/text/text.hpp"
#include "script/binder.hpp"

namespace gmr::ruby {

struct NewTextOptions {
  double size = 20;
  Font* font = nullptr;
  std::optional<Color> color;
  std::optional<double> wrap;
  Align align = Align::start;
  double line_spacing = 1;
  double outline = 0;
  std::optional<Color> outline_color;
  std::optional<mrb_value> shadow;
  std::optional<Color> shadow_color;
  TextDirection direction = TextDirection::automatic;
};

struct MarkupOptions : NewTextOptions {
  std::optional<mrb_value> values;
};

struct DrawTextOptions : bindings::DrawOptions {
  std::optional<double> reveal;
  std::optional<Color> color;
};

template <>
struct Keywords<NewTextOptions> {
  using Options = NewTextOptions;
  static constexpr std::array list{
      keyword<&Options::size>("size"),          keyword<&Options::font>("font"),
      keyword<&Options::color>("color"),        keyword<&Options::wrap>("wrap"),
      keyword<&Options::align>("align"),        keyword<&Options::line_spacing>("line_spacing"),
      keyword<&Options::outline>("outline"),    keyword<&Options::outline_color>("outline_color"),
      keyword<&Options::shadow>("shadow"),      keyword<&Options::shadow_color>("shadow_color"),
      keyword<&Options::direction>("direction")};
};

template <>
struct Keywords<MarkupOptions> {
  static constexpr auto list = std::apply(
      [](auto... shared) {
        return std::array{shared..., keyword<&MarkupOptions::values>("values")};
      },
      Keywords<NewTextOptions>::list);
};

template <>
struct Keywords<DrawTextOptions> {
  static constexpr std::array list{
      keyword<&DrawTextOptions::reveal>("reveal"), keyword<&DrawTextOptions::color>("color"),
      keyword<&DrawTextOptions::z>("z"), keyword<&DrawTextOptions::layer>("layer")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

// `shadow:` is an offset, one number for both axes, a colour, or true.
void read_shadow(mrb_state* mrb, mrb_value shadow, double size, TextPaint& paint) {
  if (!mrb_test(shadow)) return;
  const bool is_color = mrb_symbol_p(shadow) || mrb_string_p(shadow) ||
                        (mrb_array_p(shadow) && RARRAY_LEN(shadow) > 2);
  if (is_color) paint.shadow_color = from_ruby<Color>(mrb, shadow);
  if (is_color || mrb_true_p(shadow)) {
    const double offset = size >= 4 ? std::max(1.0, std::round(size / 16)) : size / 16;
    paint.shadow = Vec2{offset, offset};
  } else {
    paint.shadow = scale_from(mrb, shadow);
  }
}

TextDef define(mrb_state* mrb, const NewTextOptions& options) {
  TextDef def{
      .size = not_negative(options.size, "the size"),
      .style = {options.font, options.align, options.wrap, options.line_spacing, options.direction},
      .has_color = options.color.has_value()};
  TextPaint& paint = def.paint;
  paint.color = options.color.value_or(white);
  paint.outline = not_negative(options.outline, "outline");
  if (paint.outline > def.size) {
    fail(Fault::argument, "an outline of ", paint.outline, " is thicker than the size, ", def.size);
  }
  paint.outline_color = options.outline_color.value_or(paint.outline_color);
  if (options.shadow) read_shadow(mrb, *options.shadow, def.size, paint);
  paint.shadow_color = options.shadow_color.value_or(paint.shadow_color);
  return def;
}

// Laying it out at once makes a bad argument raise where it was given.
std::unique_ptr<Text> laid_out(TextPainter& painter, TextDef def) {
  auto made = std::make_unique<Text>(std::move(def));
  made->layout(painter);
  return made;
}

std::unique_ptr<Text> make(Vm& vm, TextPainter& painter, std::string_view words,
                           const NewTextOptions& options) {
  TextLayout::check_length(words.size());
  TextDef def = define(vm.mrb(), options);
  def.markup.string = words;
  return laid_out(painter, std::move(def));
}

std::unique_ptr<Text> copy(const Text& original) { return std::make_unique<Text>(original.def()); }

// What a Hash has under a Symbol or a String. It is kept until the arena is restored.
mrb_value fetch(mrb_state* mrb, mrb_value hash, std::string_view name, std::string_view what) {
  if (!mrb_hash_p(hash)) fail_type(mrb, hash, text("a Hash of ", what, "s"));
  const mrb_value key = to_ruby(mrb, name);
  mrb_value found = mrb_hash_fetch(mrb, hash, mrb_check_intern_str(mrb, key), mrb_undef_value());
  if (mrb_undef_p(found)) found = mrb_hash_fetch(mrb, hash, key, mrb_undef_value());
  if (!mrb_undef_p(found)) {
    mrb_gc_protect(mrb, found);
    return found;
  }
  std::vector<std::string> known;
  for (const mrb_value other : from_ruby<std::vector<mrb_value>>(mrb, mrb_hash_keys(mrb, hash))) {
    if (mrb_symbol_p(other) || mrb_string_p(other)) known.emplace_back(name_from(mrb, other));
  }
  if (known.empty()) fail(Fault::argument, "unknown ", what, " :", name, "; there are none");
  fail_unknown(what, name, std::vector<std::string_view>(known.begin(), known.end()));
}

TextIcon find_icon(mrb_state* mrb, mrb_value icons, std::string_view name) {
  const mrb_value icon = fetch(mrb, icons, name, "icon");
  if (native<Texture>(icon) == nullptr && native<Sprite>(icon) == nullptr) {
    fail_type(mrb, icon, text("a Texture or a Sprite for the icon :", name));
  }
  return {native<Texture>(icon), native<Sprite>(icon)};
}

// `source` is a copy, since a value's `to_s` is Ruby code.
Text& markup(Vm& vm, TextPainter& painter, const std::string& source,
             const MarkupOptions& options) {
  mrb_state* mrb = vm.mrb();
  TextDef def = define(mrb, options);
  if (options.font != nullptr) peer_of(mrb, *options.font);
  const mrb_value values = options.values ? *options.values : mrb_hash_new(mrb);
  if (!mrb_hash_p(values)) fail_type(mrb, values, "a Hash for values");
  mrb_gc_protect(mrb, values);
  def.markup = read_markup(source, [&](std::string_view name) {
    const Arena arena(mrb);
    return from_ruby<std::string>(mrb, mrb_obj_as_string(mrb, fetch(mrb, values, name, "value")));
  });
  if (!def.markup.icons.empty()) {
    const mrb_value icons =
        mrb_funcall_id(mrb, mrb_obj_value(vm.class_in(slot_of<Text>)), vm.symbol("icons"), 0);
    for (const std::string& name : def.markup.icons)
      def.icons.push_back(find_icon(mrb, icons, name));
  }
  return vm.adopt(laid_out(painter, std::move(def)));
}

double width(Text& self, TextPainter& painter) { return self.layout(painter)->size().x; }
double height(Text& self, TextPainter& painter) { return self.layout(painter)->size().y; }
std::size_t length(Text& self, TextPainter& painter) { return self.layout(painter)->length(); }

std::vector<std::string> lines(Text& self, TextPainter& painter) {
  const TextLayout& layout = *self.layout(painter);
  std::vector<std::string> strings;
  for (const auto& line : layout.lines()) strings.emplace_back(layout.string_of(line));
  return strings;
}

Rect caret(Text& self, TextPainter& painter, std::int64_t index) {
  const TextLayout& layout = *self.layout(painter);
  if (index < 0 || index > static_cast<std::int64_t>(layout.length())) {
    fail(Fault::range, "index ", index, " is outside 0..", layout.length());
  }
  return layout.caret(static_cast<std::size_t>(index));
}

std::size_t index_at(Text& self, TextPainter& painter, Vec2 point) {
  return self.layout(painter)->index_at(point);
}

void draw(Text& self, TextPainter& painter, Graphics& graphics, const Placement& at,
          const DrawTextOptions& options) {
  TextPaint paint = self.paint();
  paint.color = options.color.value_or(paint.color);
  if (options.reveal) {
    paint.reveal =
        static_cast<std::size_t>(std::clamp<double>(*options.reveal, 0, TextLayout::most_bytes));
  }
  painter.draw(graphics, at, *self.layout(painter), paint);
}

void draw_object_at(Text& self, TextPainter& painter, Graphics& graphics, double x, double y,
                    const DrawTextOptions& options) {
  draw(self, painter, graphics, place(graphics, {x, y}, options), options);
}

void draw_object_on(Text& self, TextPainter& painter, Graphics& graphics,
                    const Transform& transform, const DrawTextOptions& options) {
  draw(self, painter, graphics, place(graphics, transform, options), options);
}

}  // namespace

void bind_text_objects(Vm& vm) {
  Class<Text>(vm, "Text")
      .constructor<&make>()
      .copier<&copy>()
      .class_method<&markup>("markup")
      .method<&width>("width")
      .method<&height>("height")
      .method<&length>("length")
      .method<&lines>("lines")
      .method<&Text::string>("to_s")
      .method<&caret>("caret")
      .method<&index_at>("index_at")
      .overload<Transform, &draw_object_on, &draw_object_at, Points::spread>("draw");
}

}  // namespace gmr::bindings
