#pragma once

#include <span>
#include <type_traits>
#include <utility>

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
  std::string_view owner;  // the `type_key` of the struct that has the member
  bool is_required = false;

  constexpr Keyword required() const { return {name, assign, owner, true}; }
};

// A text that differs for each type, and can be compared while compiling.
template <class T>
constexpr std::string_view type_key() {
  return __PRETTY_FUNCTION__;
}

template <class Owner, class Type>
constexpr std::string_view owner_key(Type Owner::* /*member*/) {
  return type_key<Owner>();
}

template <class Owner, class Type>
void assign_member(mrb_state* mrb, void* definition, Type Owner::*member, mrb_value value) {
  static_cast<Owner*>(definition)->*member = from_ruby<Type>(mrb, value);
}

// `Member` belongs to the definition struct itself, or to its first base.
template <auto Member>
constexpr Keyword keyword(std::string_view name) {
  const auto assign = [](mrb_state* mrb, void* definition, mrb_value value) {
    assign_member(mrb, definition, Member, value);
  };
  return {name, assign, owner_key(Member)};
}

// Converts only to the base of T that has the member of keyword `Index`. Braces initialize an
// aggregate's first base first, so `T{OwningBase()}` compiles just when that base is the first.
template <class T, std::size_t Index>
struct OwningBase {
  template <class Base,
            class = std::enable_if_t<std::is_base_of_v<Base, T> &&
                                     type_key<Base>() == Keywords<T>::list[Index].owner>>
  operator Base() const;
};

template <class T, std::size_t Index>
concept OwnsKeyword = (Keywords<T>::list[Index].owner == type_key<T>()) || requires {
  T{OwningBase<T, Index>()};
};

// Whether every keyword in T's list names a member of T, or of its first base.
template <class T, std::size_t... Indices>
constexpr bool owns_keywords(std::index_sequence<Indices...> /*all*/) {
  return (OwnsKeyword<T, Indices> && ...);
}
template <class T>
concept OwnsKeywords = owns_keywords<T>(std::make_index_sequence<Keywords<T>::list.size()>());

// `hash` may be nil. Throws for an unknown keyword or a missing one.
void read_keywords(mrb_state* mrb, mrb_value hash, std::span<const Keyword> list, void* definition);

template <HasKeywords T>
struct Convert<T> {
  static T from(mrb_state* mrb, mrb_value hash) {
    static_assert(OwnsKeywords<T>, "a keyword names a member of another struct");
    T definition{};
    read_keywords(mrb, hash, Keywords<T>::list, &definition);
    return definition;
  }
};

}  // namespace gmr::ruby
