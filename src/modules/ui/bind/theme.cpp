#include "modules/ui/bind/ui.hpp"
#include "script/binder.hpp"

namespace gmr::ruby {
namespace {

struct NineSlice {
  Texture* texture = nullptr;
  ui::Insets border;
  std::optional<Rect> source;
  double scale = 1;
  Color tint;
};

}  // namespace

template <>
struct Keywords<NineSlice> {
  using S = NineSlice;
  static constexpr std::array list{
      keyword<&S::texture>("texture").required(), keyword<&S::border>("border"),
      keyword<&S::source>("source_rect"), keyword<&S::scale>("scale"), keyword<&S::tint>("tint")};
};

ui::Insets Convert<ui::Insets>::from(mrb_state* mrb, mrb_value value) {
  const mrb_int count = mrb_array_p(value) ? RARRAY_LEN(value) : 0;
  if (mrb_array_p(value) && count != 2 && count != 4) {
    fail_type(mrb, value, "a number, [x, y] or [left, top, right, bottom]");
  }
  const auto side = [&](mrb_int i) {
    return bindings::length_from(mrb, count > 0 ? mrb_ary_entry(value, i % count) : value);
  };
  return {side(0), side(1), side(2), side(3)};
}

// A colour, or a Hash that describes a nine-slice.
template <>
struct Convert<ui::Fill> {
  static ui::Fill from(mrb_state* mrb, mrb_value value) {
    if (!mrb_hash_p(value)) return {from_ruby<Color>(mrb, value)};
    const auto [texture, border, source, scale, tint] = from_ruby<NineSlice>(mrb, value);
    if (texture == nullptr) fail(Fault::type, "texture: expected a Texture, got nil");
    const Rect part = source.value_or(texture->whole());
    if (border.total().x >= part.w || border.total().y >= part.h) {
      fail(Fault::argument, "the border leaves no middle in an image of ", part.w, "x", part.h);
    }
    return {tint,
            texture,
            source,
            {border.left, border.top, border.right, border.bottom},
            positive(scale, "scale")};
  }
  static mrb_value to(mrb_state* mrb, const ui::Fill& fill) {
    if (fill.texture == nullptr) return to_ruby(mrb, fill.color);
    const Border& border = fill.border;
    return HashBuilder(mrb)
        .set("texture", fill.texture)
        .set("border", std::vector{border.left, border.top, border.right, border.bottom})
        .set("source_rect", fill.source)
        .set("scale", fill.scale)
        .set("tint", fill.color)
        .value();
  }
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;
using ui::Style;

struct StyleKey {
  std::string_view name;
  void (*set)(mrb_state* mrb, Style& style, mrb_value value);
  mrb_value (*get)(mrb_state* mrb, const Style& style);
};

template <auto Member>
mrb_value get_member(mrb_state* mrb, const Style& style) {
  return to_ruby(mrb, style.*Member);
}

template <auto Member>
constexpr StyleKey key(std::string_view name) {
  const auto set = [](mrb_state* mrb, Style& style, mrb_value value) {
    style.*Member = from_ruby<decltype(style.*Member)>(mrb, value);
  };
  return {name, set, &get_member<Member>};
}

// A length that nil leaves to be derived.
template <auto Member, auto Read>
constexpr StyleKey length_key(std::string_view name) {
  const auto set = [](mrb_state* mrb, Style& style, mrb_value value) {
    style.*Member = mrb_nil_p(value) ? std::nullopt : std::optional(Read(mrb, value));
  };
  return {name, set, &get_member<Member>};
}

template <auto Member>
constexpr StyleKey sound_key(std::string_view name) {
  const auto set = [](mrb_state* mrb, Style& style, mrb_value value) {
    Managed* sound = native<Managed>(value);
    const bool plays = sound != nullptr && mrb_respond_to(mrb, value, Vm::of(mrb).symbol("play"));
    if (!plays && !mrb_nil_p(value)) fail_type(mrb, value, "a Sound");
    style.*Member = sound;
  };
  return {name, set, &get_member<Member>};
}

constexpr StyleKey safe_area_key{
    "safe_area",
    [](mrb_state* mrb, Style& style, mrb_value value) {
      style.safe_area = from_ruby<ui::Insets>(mrb, value);
    },
    [](mrb_state* mrb, const Style& style) {
      const ui::Insets& area = style.safe_area;
      return to_ruby(mrb, std::vector{area.left, area.top, area.right, area.bottom});
    }};

constexpr std::array style_keys{
    key<&Style::font>("font"),
    length_key<&Style::size, &text_size_from>("size"),
    length_key<&Style::radius, &length_from>("radius"),
    length_key<&Style::given_control_height, &length_from>("control_height"),
    safe_area_key,
    key<&Style::color>("color"),
    key<&Style::muted>("muted"),
    key<&Style::accent>("accent"),
    key<&Style::border>("border"),
    key<&Style::shadow>("shadow"),
    key<&Style::text_shadow>("text_shadow"),
    key<&Style::background>("background"),
    key<&Style::panel>("panel"),
    key<&Style::button>("button"),
    key<&Style::button_hover>("button_hover"),
    key<&Style::button_pressed>("button_pressed"),
    key<&Style::button_disabled>("button_disabled"),
    key<&Style::focus>("focus"),
    key<&Style::field>("field"),
    key<&Style::track>("track"),
    key<&Style::bar>("bar"),
    key<&Style::knob>("knob"),
    key<&Style::tooltip>("tooltip"),
    sound_key<&Style::focus_sound>("focus_sound"),
    sound_key<&Style::press_sound>("press_sound"),
    sound_key<&Style::change_sound>("change_sound"),
};

const StyleKey& key_named(std::string_view name) {
  for (const StyleKey& entry : style_keys) {
    if (entry.name == name) return entry;
  }
  std::vector<std::string_view> names;
  for (const StyleKey& entry : style_keys) names.push_back(entry.name);
  fail_unknown("theme key", name, names);
}

int read_key(mrb_state* mrb, mrb_value name, mrb_value value, void* style) {
  const StyleKey& entry = key_named(name_from(mrb, name));
  try {
    entry.set(mrb, *static_cast<Style*>(style), value);
  } catch (const Error& error) {
    fail(error.fault(), entry.name, ": ", error.what());
  }
  return 0;
}

// The one object that UI.theme returns.
struct Theme : Managed {};

void change_theme(Vm& vm, ui::Interface& interface, Style theme, mrb_value hash) {
  read_style(vm.mrb(), hash, theme);
  if (theme.background) {
    fail(Fault::argument,
         ":background is for one widget's `style:`; a theme has :panel and :button");
  }
  interface.set_theme(theme);
}

void update(Theme& /*theme*/, Vm& vm, ui::Interface& interface, mrb_value hash) {
  change_theme(vm, interface, interface.theme(), hash);
}

void set_key(Theme& theme, Vm& vm, ui::Interface& interface, mrb_value name, mrb_value value) {
  const mrb_value hash = mrb_hash_new(vm.mrb());
  mrb_hash_set(vm.mrb(), hash, name, value);
  update(theme, vm, interface, hash);
}

mrb_value get_key(Theme& /*theme*/, Vm& vm, ui::Interface& interface, mrb_value name) {
  return key_named(name_from(vm.mrb(), name)).get(vm.mrb(), interface.theme());
}

mrb_value to_h(Theme& /*theme*/, Vm& vm, ui::Interface& interface) {
  HashBuilder hash(vm.mrb());
  for (const StyleKey& entry : style_keys) {
    if (entry.name != "background") hash.set(entry.name, entry.get(vm.mrb(), interface.theme()));
  }
  return hash.value();
}

void replace_theme(Vm& vm, ui::Interface& interface, mrb_value hash) {
  if (native<Theme>(hash) == nullptr) change_theme(vm, interface, {}, hash);
}

Theme& new_theme(Vm& vm) { return vm.make<Theme>(); }

}  // namespace

double length_from(mrb_state* mrb, mrb_value value) {
  constexpr double longest = 1e6;
  const double length = not_negative(from_ruby<double>(mrb, value), "a length");
  if (length > longest) fail(Fault::range, length, " is over the limit of ", longest);
  return length;
}

double text_size_from(mrb_state* mrb, mrb_value value) {
  return positive(length_from(mrb, value), "the size");
}

void read_style(mrb_state* mrb, mrb_value hash, Style& style) {
  if (!mrb_hash_p(hash)) fail_type(mrb, hash, "a Hash of theme keys");
  mrb_hash_foreach(mrb, mrb_hash_ptr(hash), &read_key, &style);
}

void bind_theme(Vm& vm) {
  Class<Theme>(vm, "UI::Theme")
      .method<&get_key>("[]")
      .method<&set_key>("[]=")
      .method<&update>("update")
      .method<&to_h>("to_h");
  Module(vm, "UI").function<&new_theme>("__new_theme").function<&replace_theme>("theme=");
}

}  // namespace gmr::bindings
