// MatchData. ruby/match_data.rb has the rest of its methods.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/data.h>

#include <algorithm>
#include <new>

#include "base/utf8.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/parts.hpp"
#include "script/stdlib/regexp.hpp"

namespace gmr::ruby {
namespace {

struct Group {
  int begin;
  int end;
};

// Its groups follow it in the same block of memory.
struct Match {
  mrb_value regexp;
  mrb_value subject;
  std::span<Group> groups;
};

std::size_t mark_match(mrb_state* mrb, void* data) {
  const Match& match = *static_cast<Match*>(data);
  mrb_gc_mark_value(mrb, match.regexp);
  mrb_gc_mark_value(mrb, match.subject);
  return 2;
}

constexpr mrb_data_type match_type{"MatchData", &mrb_free, &mark_match};

const Match& match_of(mrb_state* mrb, mrb_value value) {
  return *static_cast<Match*>(mrb_data_get_ptr(mrb, value, &match_type));
}

std::string_view bytes_in(const Match& match, Group group) {
  if (group.begin < 0 || group.end < group.begin) return {};
  return bytes_of(match.subject)
      .substr(static_cast<std::size_t>(group.begin),
              static_cast<std::size_t>(group.end - group.begin));
}

mrb_value text_in(mrb_state* mrb, const Match& match, Group group) {
  return group.begin < 0 ? mrb_nil_value() : string_from(mrb, bytes_in(match, group));
}

// Of several groups with one name, the last that took part.
Group named_group(mrb_state* mrb, const Match& match, std::string_view name) {
  const std::span<const int> numbers = groups_named(mrb, match.regexp, name);
  if (numbers.empty()) {
    mrb_raisef(mrb, E_INDEX_ERROR, "undefined group name reference: %l", name.data(), name.size());
  }
  Group found{-1, -1};
  for (const int number : numbers) {
    const Group group = match.groups[static_cast<std::size_t>(number)];
    if (group.begin >= 0) found = group;
  }
  return found;
}

Group numbered_group(const Match& match, mrb_int number) {
  const bool exists = number >= 0 && number < static_cast<mrb_int>(match.groups.size());
  return exists ? match.groups[static_cast<std::size_t>(number)] : Group{-1, -1};
}

Group group_argument(mrb_state* mrb, const Match& match) {
  const mrb_value key = mrb_get_arg1(mrb);
  if (mrb_string_p(key) || mrb_symbol_p(key)) {
    return named_group(mrb, match, bytes_of(mrb_obj_as_string(mrb, key)));
  }
  const mrb_int number = coerce_to_index(mrb, key);
  if (number < 0 || number >= static_cast<mrb_int>(match.groups.size())) {
    mrb_raisef(mrb, E_INDEX_ERROR, "index %i out of matches", number);
  }
  return numbered_group(match, number);
}

// What $&, $`, $' and $+ stand for, as do \&, \`, \' and \+ in a replacement.
Group special_group(const Match& match, char sign) {
  switch (sign) {
    case '`': return {0, match.groups[0].begin};
    case '\'': return {match.groups[0].end, static_cast<int>(RSTRING_LEN(match.subject))};
    case '+': {
      const auto last = std::find_if(match.groups.rbegin(), match.groups.rend() - 1,
                                     [](Group group) { return group.begin >= 0; });
      return last == match.groups.rend() - 1 ? Group{-1, -1} : *last;
    }
    default: return match.groups[0];
  }
}

mrb_int characters_before(const Match& match, int position) {
  if (is_ascii(match.subject)) return position;
  const std::string_view bytes = bytes_in(match, {0, position});
  return position - std::count_if(bytes.begin(), bytes.end(), is_continuation_byte);
}

template <int Group::*Edge, bool InBytes>
mrb_value match_edge(mrb_state* mrb, mrb_value self) {
  const Match& match = match_of(mrb, self);
  const int position = group_argument(mrb, match).*Edge;
  if (position < 0) return mrb_nil_value();
  return mrb_int_value(mrb, InBytes ? position : characters_before(match, position));
}

template <char Sign>
mrb_value match_special(mrb_state* mrb, mrb_value self) {
  return match_part(mrb, self, -Sign);
}

mrb_value match_to_a(mrb_state* mrb, mrb_value self) {
  const Match& match = match_of(mrb, self);
  const mrb_value texts = mrb_ary_new_capa(mrb, static_cast<mrb_int>(match.groups.size()));
  for (const Group group : match.groups) mrb_ary_push(mrb, texts, text_in(mrb, match, group));
  return texts;
}

mrb_value match_size(mrb_state* mrb, mrb_value self) {
  return mrb_int_value(mrb, static_cast<mrb_int>(match_of(mrb, self).groups.size()));
}

mrb_value match_group(mrb_state* mrb, mrb_value self) {
  const Match& match = match_of(mrb, self);
  return text_in(mrb, match, group_argument(mrb, match));
}

mrb_value match_regexp(mrb_state* mrb, mrb_value self) { return match_of(mrb, self).regexp; }
mrb_value match_string(mrb_state* mrb, mrb_value self) { return match_of(mrb, self).subject; }

// The next match in the same text, which becomes $~, or nil.
mrb_value match_following(mrb_state* mrb, mrb_value self) {
  const Match& match = match_of(mrb, self);
  const std::string_view bytes = bytes_of(match.subject);
  const Group whole = match.groups[0];
  auto from = static_cast<std::size_t>(whole.end);
  if (whole.end <= whole.begin) {
    if (from++ == bytes.size()) return mrb_nil_value();
    while (from < bytes.size() && is_continuation_byte(bytes[from])) ++from;
  }
  const mrb_value next = search(mrb, match.regexp, match.subject, static_cast<mrb_int>(from));
  return mrb_nil_p(next) ? next : remember_match(mrb, next);
}

// A replacement with its \1, \k<name> and the like filled in.
mrb_value match_expand(mrb_state* mrb, mrb_value self) {
  const Match& match = match_of(mrb, self);
  std::string_view rest = bytes_of(mrb_ensure_string_type(mrb, mrb_get_arg1(mrb)));
  const mrb_value result = mrb_str_new_capa(mrb, static_cast<mrb_int>(rest.size()));
  while (!rest.empty()) {
    const char sign = rest.size() > 1 && rest[0] == '\\' ? rest[1] : '\0';
    std::size_t length = 2;
    std::string_view piece;
    if (sign >= '0' && sign <= '9') {
      piece = bytes_in(match, numbered_group(match, sign - '0'));
    } else if (sign == '&' || sign == '`' || sign == '\'' || sign == '+') {
      piece = bytes_in(match, special_group(match, sign));
    } else if (sign == '\\') {
      piece = "\\";
    } else if (rest.starts_with("\\k<") && rest.find('>') != std::string_view::npos) {
      length = rest.find('>') + 1;
      piece = bytes_in(match, named_group(mrb, match, rest.substr(3, length - 4)));
    } else {
      piece = rest.substr(0, rest.find('\\', 1));
      length = piece.size();
    }
    mrb_str_cat(mrb, result, piece.data(), piece.size());
    rest.remove_prefix(length);
  }
  return result;
}

}  // namespace

mrb_value new_match(mrb_state* mrb, mrb_value regexp, mrb_value subject,
                    std::span<const int> begins, std::span<const int> ends) {
  RData* object = mrb_data_object_alloc(mrb, mrb_class_get(mrb, "MatchData"), nullptr, &match_type);
  void* block = mrb_malloc(mrb, sizeof(Match) + begins.size() * sizeof(Group));
  auto* groups = reinterpret_cast<Group*>(static_cast<Match*>(block) + 1);
  for (std::size_t i = 0; i < begins.size(); ++i) groups[i] = {begins[i], ends[i]};
  object->data = new (block) Match{regexp, subject, {groups, begins.size()}};
  return mrb_obj_value(object);
}

mrb_int match_position(mrb_state* mrb, mrb_value match) {
  return characters_before(match_of(mrb, match), match_of(mrb, match).groups[0].begin);
}

mrb_value match_part(mrb_state* mrb, mrb_value value, mrb_int part) {
  if (part == -'~') return value;
  const Match& match = match_of(mrb, value);
  const bool special = part < 0 && part > -128;
  return text_in(
      mrb, match,
      special ? special_group(match, static_cast<char>(-part)) : numbered_group(match, part));
}

void open_match_data(mrb_state* mrb) {
  RClass* match = mrb_define_class(mrb, "MatchData", mrb->object_class);
  MRB_SET_INSTANCE_TT(match, MRB_TT_CDATA);
  mrb_undef_class_method(mrb, match, "new");
  mrb_define_method(mrb, match, "begin", match_edge<&Group::begin, false>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, match, "end", match_edge<&Group::end, false>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, match, "bytebegin", match_edge<&Group::begin, true>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, match, "byteend", match_edge<&Group::end, true>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, match, "to_s", match_special<'&'>, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "pre_match", match_special<'`'>, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "post_match", match_special<'\''>, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "to_a", match_to_a, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "size", match_size, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "match", match_group, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, match, "regexp", match_regexp, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "string", match_string, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "__following", match_following, MRB_ARGS_NONE());
  mrb_define_method(mrb, match, "__expand", match_expand, MRB_ARGS_REQ(1));
}

}  // namespace gmr::ruby
