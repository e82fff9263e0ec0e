#pragma once

#include <span>

#include "script/convert.hpp"

// Keyword arguments fill a definition struct, whose members have the defaults:
//
//   template <>
//   struct Keywords<TextStyle> {
//     static constexpr std::array list{keyword<&TextStyle::font>("font"),
//                                      keyword<&TextStyle::size>("size").required()};
//   };
//
// Make a member a std::optional to learn whether it was given.

namespace gmr::ruby {

template <class T>
struct Keywords;

template <class T>
concept HasKeywords = requires {
  Keywords<T>::list;
};

struct Keyword {
  std::string_view name;
  void (*assign)(mrb_state* mrb, void* definition, mrb_value value);
  bool is_required = false;

  constexpr Keyword required() const { return {name, assign, true}; }
};

template <class Owner, class Type>
void assign_member(mrb_state* mrb, void* definition, Type Owner::*member, mrb_value value) {
  static_cast<Owner*>(definition)->*member = from_ruby<Type>(mrb, value);
}

// `Member` belongs to the definition struct itself, or to its first base.
template <auto Member>
constexpr Keyword keyword(std::string_view name) {
  return {name, [](mrb_state* mrb, void* definition, mrb_value value) {
            assign_member(mrb, definition, Member, value);
          }};
}

// `hash` may be nil. Throws for an unknown keyword or a missing one.
void read_keywords(mrb_state* mrb, mrb_value hash, std::span<const Keyword> list, void* definition);

template <HasKeywords T>
struct Convert<T> {
  static T from(mrb_state* mrb, mrb_value hash) {
    T definition{};
    read_keywords(mrb, hash, Keywords<T>::list, &definition);
    return definition;
  }
};

}  // namespace gmr::ruby
