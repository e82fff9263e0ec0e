#include "modules/graphics/draw_watcher.hpp"
#include "modules/graphics/sprite.hpp"
#include "modules/text/text.hpp"
#include "modules/ui/bind/options.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"

// Each method reads and checks all of its arguments, and only then opens its node.

namespace gmr::ruby {

ui::Length Convert<ui::Length>::from(mrb_state* mrb, mrb_value value) {
  if (!mrb_string_p(value)) return {bindings::length_from(mrb, value)};
  const std::string written = from_ruby<std::string>(mrb, value);
  char* end = nullptr;
  const double percent = std::strtod(written.c_str(), &end);
  if (end == written.c_str() || std::string_view(end) != "%" || !(percent >= 0 && percent <= 1e4)) {
    fail_type(mrb, value, R"(a number, or a share such as "50%")");
  }
  return {percent, true};
}

ui::Words Convert<ui::Words>::from(mrb_state* mrb, mrb_value value) {
  if (Text* text = native<Text>(value)) return {{}, text};
  if (mrb_string_p(value) || mrb_symbol_p(value)) return {std::string(name_from(mrb, value))};
  if (!mrb_integer_p(value) && !mrb_float_p(value)) fail_type(mrb, value, "a String or a Text");
  return {from_ruby<std::string>(mrb, mrb_obj_as_string(mrb, value))};
}

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using ui::Interface;
using ui::Kind;
using ui::Node;
using ui::Words;
using MaybeBlock = std::optional<Block>;

// Closes its node, even when the block of a container raises.
class Opened {
 public:
  Opened(Interface& interface, const ui::Declaration& declaration)
      : node(interface.builder.open(declaration)), builder_(interface.builder) {
    if (DrawWatcher* watcher = interface.draw_watcher()) watcher->declared(node.key);
  }
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() { builder_.close(); }

  void set_text(const Words& words) const { builder_.set_text(node, node.text, words); }
  void set_detail(const Words& words) const { builder_.set_text(node, node.detail, words); }

  Node& node;

 private:
  ui::Builder& builder_;
};

ScriptValue value_of(const MaybeBlock& block) { return block ? block->value : ScriptValue{}; }

std::shared_ptr<const ui::Style> own_style(Vm& vm, const ui::Style& outer, Kind kind,
                                           const WidgetOptions& options) {
  if (!options.style && !options.size && !options.color && options.font == nullptr) return nullptr;
  auto style = std::make_shared<ui::Style>(outer);
  style->background.reset();
  if (options.style) read_style(vm.mrb(), *options.style, *style);
  if (!style->size) style->size = outer.size;
  if (options.size) style->size = options.size->value;
  if (options.font != nullptr) style->font = options.font;
  if (options.color) style->color = *options.color;
  if (options.color && kind == Kind::bar) style->bar = ui::Fill{*options.color};
  return style;
}

ui::Declaration declare(Vm& vm, Interface& interface, Kind kind, const WidgetOptions& options,
                        const MaybeBlock& block = {}) {
  const ui::Style& outer = *interface.builder.parent().style;
  ui::Declaration declaration{.kind = kind,
                              .style = own_style(vm, outer, kind, options),
                              .disabled = options.disabled,
                              .autofocus = options.autofocus,
                              .focusable = options.focusable,
                              .tooltip = options.tooltip,
                              .block = value_of(block),
                              .on_click = value_of(options.on_click),
                              .on_cancel = value_of(options.on_cancel),
                              .on_drop = value_of(options.on_drop),
                              .drag = options.drag};
  if (options.id) {
    declaration.id = from_ruby<ScriptValue>(vm.mrb(), *options.id);
    declaration.id_hash = hash_id(vm.mrb(), *options.id);
    if (interface.builder.is_taken(*declaration.id_hash)) {
      fail(Fault::argument, "two widgets of this scene have the id ",
           describe(vm.mrb(), *options.id));
    }
  }
  const ui::Style& style = declaration.style ? *declaration.style : outer;
  const double padding = kind == Kind::panel ? style.lines(0.7) : 0;
  const double gap = kind == Kind::panel ? style.lines(0.26) : 0;
  declaration.box = {
      .width = options.width,
      .height = options.height,
      .grow = options.grow.value,
      .margin = options.margin,
      .padding = options.padding.value_or(ui::Insets{padding, padding, padding, padding}),
      .gap = options.gap ? options.gap->value : gap,
      .align = options.align,
      .justify = options.justify,
      .anchor = options.anchor,
      .axis = kind == Kind::row ? ui::Axis::x : options.along};
  return declaration;
}

template <Kind Of>
void container(WidgetBuilder& self, Vm& vm, Interface& interface, const Options<Of>& options,
               MaybeBlock block) {
  ui::Declaration declaration = declare(vm, interface, Of, options);
  if (Of == Kind::grid) {
    declaration.box.count =
        static_cast<std::int64_t>(positive(options.count.value_or(0), "columns"));
  }
  const Opened opened(interface, declaration);
  ui::Builder::set_scroll_target(opened.node, options.scroll_to);
  if (block) call_block(vm, block->value, self);
}

void scroll(WidgetBuilder& self, Vm& vm, Interface& interface, const Options<Kind::scroll>& options,
            MaybeBlock block) {
  if (!options.count) {
    if (options.row_height) fail(Fault::argument, "row_height: is for a scroll that has a count:");
    return container(self, vm, interface, options, block);
  }
  if (!block) fail(Fault::argument, "a block is needed, to declare each row");
  if (options.along != ui::Axis::y) fail(Fault::argument, "a scroll with a count: runs along :y");
  ui::Declaration declaration = declare(vm, interface, Kind::list, options);
  const ui::Style& style =
      declaration.style ? *declaration.style : *interface.builder.parent().style;
  declaration.box.count = static_cast<std::int64_t>(not_negative(*options.count, "count"));
  declaration.box.row_height = options.row_height
                                   ? positive(options.row_height->value, "row_height")
                                   : style.control_height();
  const Opened list(interface, declaration);
  ui::Builder::set_scroll_target(list.node, options.scroll_to);
  ui::Declaration row{.box = {.align = options.align, .justify = ui::Justify::center}};
  for (const std::int64_t index : interface.builder.rows_to_declare(list.node)) {
    const Arena arena(vm.mrb());
    row.row = index;
    const Opened opened(interface, row);
    call_block(vm, block->value, index);
  }
}

struct Picture {
  Texture* texture = nullptr;
  Rect source;
  Color tint;
};

Picture picture_from(Vm& vm, mrb_value value) {
  if (auto* texture = native<Texture>(value)) return {texture, texture->whole()};
  const Sprite* sprite = native<Sprite>(value);
  if (sprite == nullptr) fail_type(vm.mrb(), value, "a Texture or a Sprite");
  return {&sprite->texture(), sprite->source(), sprite->color().faded(sprite->alpha())};
}

void label(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, const Words& words,
           const Options<Kind::label>& options) {
  const Opened opened(interface, declare(vm, interface, Kind::label, options));
  opened.set_text(words);
  opened.node.value = std::clamp(options.reveal.value_or(HUGE_VAL), 0.0, 1e9);
}

void image(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, mrb_value shown,
           const Options<Kind::image>& options) {
  const Picture picture = picture_from(vm, shown);
  const Rect source = options.source.value_or(picture.source);
  not_negative(std::min(source.w, source.h), "the size of source_rect");
  const Opened opened(interface, declare(vm, interface, Kind::image, options));
  interface.builder.set_image(opened.node, picture.texture, source);
  opened.node.tint = picture.tint * options.tint;
}

void bar(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, double share,
         const Options<Kind::bar>& options) {
  const Opened opened(interface, declare(vm, interface, Kind::bar, options));
  opened.node.value = std::clamp(share, 0.0, 1.0);
}

void custom(WidgetBuilder& /*self*/, Vm& vm, Interface& interface,
            const Options<Kind::custom>& options, MaybeBlock block) {
  const Opened opened(interface, declare(vm, interface, Kind::custom, options, block));
}

void button(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, const Words& words,
            const Options<Kind::button>& options, MaybeBlock block) {
  const Picture icon = options.icon ? picture_from(vm, *options.icon) : Picture{};
  const Opened opened(interface, declare(vm, interface, Kind::button, options, block));
  opened.set_text(words);
  interface.builder.set_image(opened.node, icon.texture, icon.source);
  opened.node.tint = icon.tint;
}

void toggle(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, const Words& words, bool on,
            const Options<Kind::toggle>& options, MaybeBlock block) {
  const Opened opened(interface, declare(vm, interface, Kind::toggle, options, block));
  opened.set_text(words);
  opened.node.value = on ? 1 : 0;
}

ui::SliderRange slider_range(Vm& vm, const WidgetOptions& options) {
  constexpr double widest = 1e15;
  mrb_state* mrb = vm.mrb();
  ui::SliderRange range;
  bool is_whole = true;
  if (options.step) range.step = positive(from_ruby<double>(mrb, *options.step), "step");
  if (options.range) {
    if (!mrb_range_p(*options.range)) fail_type(mrb, *options.range, "a Range for range:");
    const mrb_value low = call(vm, *options.range, "begin");
    const mrb_value high = call(vm, *options.range, "end");
    is_whole = mrb_integer_p(low) && mrb_integer_p(high);
    range.low = from_ruby<double>(mrb, low);
    range.high = from_ruby<double>(mrb, high);
    if (mrb_test(call(vm, *options.range, "exclude_end?")) && range.step > 0) {
      range.high =
          range.low + (std::ceil((range.high - range.low) / range.step - 1e-9) - 1) * range.step;
    }
  }
  if (!(range.low <= range.high)) fail(Fault::argument, "range: must not end before it begins");
  if (range.low < -widest || range.high > widest) {
    fail(Fault::range, "range: is outside the limits, ", -widest, " to ", widest);
  }
  range.is_integer = is_whole && options.step && mrb_integer_p(*options.step);
  return range;
}

void slider(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, const Words& words, double value,
            const Options<Kind::slider>& options, MaybeBlock block) {
  const ui::SliderRange range = slider_range(vm, options);
  const Opened opened(interface, declare(vm, interface, Kind::slider, options, block));
  opened.set_text(words);
  opened.node.range = range;
  opened.node.value = std::clamp(value, range.low, range.high);
}

void select(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, const Words& words,
            mrb_value value, const Options<Kind::select>& options, MaybeBlock block) {
  mrb_state* mrb = vm.mrb();
  const mrb_value found = call(vm, vm.module("UI"), "__choice", value, options.among);
  const auto parts = from_ruby<std::vector<mrb_value>>(mrb, found);
  const mrb_value choices = parts.at(0);
  const Words shown = from_ruby<Words>(mrb, parts.at(2));
  const auto index = from_ruby<std::optional<int>>(mrb, parts.at(1));
  if (!mrb_array_p(choices)) fail_type(mrb, choices, "an Array");
  const Opened opened(interface, declare(vm, interface, Kind::select, options, block));
  opened.set_text(words);
  opened.set_detail(shown);
  opened.node.choices = from_ruby<ScriptValue>(mrb, choices);
  opened.node.choice_count = RARRAY_LEN(choices);
  opened.node.value = index.value_or(-1);
}

void field(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, const Words& words,
           const Options<Kind::field>& options, MaybeBlock block) {
  const int longest = options.max.value_or(ui::LineEditor::longest);
  if (longest < 1 || longest > ui::LineEditor::longest) {
    fail(Fault::range, "max: must be from 1 to ", ui::LineEditor::longest, ", got ", longest);
  }
  const Words plain{words.text != nullptr ? words.text->string() : words.string};
  const Opened opened(interface, declare(vm, interface, Kind::field, options, block));
  Node& node = opened.node;
  node.editor.adopt(vm.service<TextPainter>(), plain.string);
  node.editor.max_length = longest;
  node.on_submit = value_of(options.on_submit);
  opened.set_text(plain);
  opened.set_detail(options.placeholder.value_or(Words{}));
}

void binding(WidgetBuilder& /*self*/, Vm& vm, Interface& interface, const Words& words,
             const Words& control, bool waits, const Options<Kind::binding>& options,
             MaybeBlock block) {
  const Opened opened(interface, declare(vm, interface, Kind::binding, options, block));
  opened.set_text(words);
  opened.set_detail(control);
  opened.node.value = waits ? 1 : 0;
}

}  // namespace

void bind_widgets(Vm& vm) {
  Class<WidgetBuilder>(vm, "UI::Builder")
      .method<&container<Kind::column>>("column")
      .method<&container<Kind::row>>("row")
      .method<&container<Kind::panel>>("panel")
      .method<&container<Kind::grid>>("grid")
      .method<&container<Kind::stack>>("stack")
      .method<&scroll>("scroll")
      .method<&label>("label")
      .method<&image>("image")
      .method<&bar>("bar")
      .method<&custom>("custom")
      .method<&button>("button")
      .method<&toggle>("toggle")
      .method<&slider>("slider")
      .method<&select>("select")
      .method<&field>("field")
      .method<&binding>("__binding");
}

}  // namespace gmr::bindings
