#pragma once

#include "modules/ui/bind/ui.hpp"

// The keywords of containers and widgets.

namespace gmr::bindings {

struct Distance {
  double value = 0;
};
struct TextSize {
  double value = 0;
};

// Every keyword that any of them has. Each takes those of its own list.
struct WidgetOptions {
  std::optional<mrb_value> id;
  std::optional<ui::Length> width;
  std::optional<ui::Length> height;
  Distance grow;
  ui::Insets margin;
  std::optional<ui::Alignment> align;
  std::optional<ui::Anchor> anchor;
  bool disabled = false;
  bool autofocus = false;
  bool focusable = true;
  std::optional<ui::Words> tooltip;
  ScriptValue drag;
  std::optional<ruby::Block> on_drop;
  std::optional<ruby::Block> on_click;
  std::optional<ruby::Block> on_cancel;
  std::optional<mrb_value> style;
  std::optional<TextSize> size;
  std::optional<Color> color;
  Font* font = nullptr;

  std::optional<Distance> gap;
  std::optional<ui::Insets> padding;
  ui::Justify justify = ui::Justify::start;
  std::optional<std::int32_t> count;
  std::optional<Distance> row_height;
  std::optional<std::int32_t> scroll_to;
  ui::Axis along = ui::Axis::y;

  std::optional<double> reveal;
  std::optional<mrb_value> icon;
  std::optional<Rect> source;
  Color tint;
  std::optional<mrb_value> range;
  std::optional<mrb_value> step;
  std::optional<mrb_value> among;
  std::optional<std::int32_t> max;
  std::optional<ui::Words> placeholder;
  std::optional<ruby::Block> on_submit;
};

template <ui::Kind>
struct Options : WidgetOptions {};

}  // namespace gmr::bindings

namespace gmr::ruby {

template <>
struct Convert<bindings::Distance> {
  static bindings::Distance from(mrb_state* mrb, mrb_value value) {
    return {bindings::length_from(mrb, value)};
  }
};

template <>
struct Convert<bindings::TextSize> {
  static bindings::TextSize from(mrb_state* mrb, mrb_value value) {
    return {bindings::text_size_from(mrb, value)};
  }
};

// A number of units, or a String such as "50%".
template <>
struct Convert<ui::Length> {
  static ui::Length from(mrb_state* mrb, mrb_value value);
};

// A String or a Text. A Symbol or a number is written out.
template <>
struct Convert<ui::Words> {
  static ui::Words from(mrb_state* mrb, mrb_value value);
};

template <>
struct Names<ui::Alignment> {
  using A = ui::Alignment;
  static constexpr std::string_view what = "alignment";
  static constexpr auto list = std::to_array<Name<A>>({{"start", A::start},
                                                       {"center", A::center},
                                                       {"end", A::end},
                                                       {"stretch", A::stretch},
                                                       {"left", A::start},
                                                       {"right", A::end},
                                                       {"top", A::start},
                                                       {"bottom", A::end}});
};

template <>
struct Names<ui::Justify> {
  using J = ui::Justify;
  static constexpr std::string_view what = "justification";
  static constexpr auto list = std::to_array<Name<J>>({{"start", J::start},
                                                       {"center", J::center},
                                                       {"end", J::end},
                                                       {"between", J::between},
                                                       {"around", J::around}});
};

template <>
struct Names<ui::Anchor> {
  using A = ui::Anchor;
  static constexpr std::string_view what = "anchor";
  static constexpr auto list = std::to_array<Name<A>>({{"top_left", A::top_left},
                                                       {"top", A::top},
                                                       {"top_right", A::top_right},
                                                       {"left", A::left},
                                                       {"center", A::center},
                                                       {"right", A::right},
                                                       {"bottom_left", A::bottom_left},
                                                       {"bottom", A::bottom},
                                                       {"bottom_right", A::bottom_right},
                                                       {"top_center", A::top},
                                                       {"center_left", A::left},
                                                       {"center_right", A::right},
                                                       {"bottom_center", A::bottom}});
};

template <>
struct Names<ui::Axis> {
  static constexpr std::string_view what = "axis";
  static constexpr auto list =
      std::to_array<Name<ui::Axis>>({{"x", ui::Axis::x}, {"y", ui::Axis::y}});
};

template <class... More>
constexpr auto common_keywords_and(More... more) {
  using O = bindings::WidgetOptions;
  return std::array{more...,
                    keyword<&O::id>("id"),
                    keyword<&O::width>("width"),
                    keyword<&O::height>("height"),
                    keyword<&O::grow>("grow"),
                    keyword<&O::margin>("margin"),
                    keyword<&O::align>("align"),
                    keyword<&O::anchor>("anchor"),
                    keyword<&O::disabled>("disabled"),
                    keyword<&O::autofocus>("autofocus"),
                    keyword<&O::focusable>("focusable"),
                    keyword<&O::tooltip>("tooltip"),
                    keyword<&O::drag>("drag"),
                    keyword<&O::on_drop>("on_drop"),
                    keyword<&O::on_click>("on_click"),
                    keyword<&O::on_cancel>("on_cancel"),
                    keyword<&O::style>("style"),
                    keyword<&O::size>("size"),
                    keyword<&O::color>("color"),
                    keyword<&O::font>("font")};
}

template <ui::Kind Kind>
constexpr auto keywords_of() {
  using O = bindings::WidgetOptions;
  using K = ui::Kind;
  [[maybe_unused]] constexpr Keyword gap = keyword<&O::gap>("gap");
  [[maybe_unused]] constexpr Keyword padding = keyword<&O::padding>("padding");
  if constexpr (Kind == K::column || Kind == K::row || Kind == K::panel) {
    return common_keywords_and(gap, padding, keyword<&O::justify>("justify"));
  } else if constexpr (Kind == K::grid) {
    return common_keywords_and(gap, padding, keyword<&O::count>("columns").required());
  } else if constexpr (Kind == K::scroll) {
    return common_keywords_and(gap, padding, keyword<&O::along>("along"),
                               keyword<&O::count>("count"), keyword<&O::row_height>("row_height"),
                               keyword<&O::scroll_to>("scroll_to"));
  } else if constexpr (Kind == K::stack) {
    return common_keywords_and(gap, padding);
  } else if constexpr (Kind == K::label) {
    return common_keywords_and(padding, keyword<&O::reveal>("reveal"));
  } else if constexpr (Kind == K::image) {
    return common_keywords_and(padding, keyword<&O::source>("source_rect"),
                               keyword<&O::tint>("tint"));
  } else if constexpr (Kind == K::button) {
    return common_keywords_and(keyword<&O::icon>("icon"));
  } else if constexpr (Kind == K::slider) {
    return common_keywords_and(keyword<&O::range>("range"), keyword<&O::step>("step"));
  } else if constexpr (Kind == K::select) {
    return common_keywords_and(keyword<&O::among>("among").required());
  } else if constexpr (Kind == K::field) {
    return common_keywords_and(keyword<&O::max>("max"), keyword<&O::placeholder>("placeholder"),
                               keyword<&O::on_submit>("on_submit"));
  } else {
    return common_keywords_and();
  }
}

template <ui::Kind Kind>
struct Keywords<bindings::Options<Kind>> {
  static constexpr auto list = keywords_of<Kind>();
};

}  // namespace gmr::ruby
