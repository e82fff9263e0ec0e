#include "script/stdlib/pack_template.hpp"

#include <algorithm>

#include "script/stdlib/bytes.hpp"
#include "script/stdlib/coercion.hpp"

namespace gmr::ruby {
namespace {

bool among(std::string_view letters, char letter) {
  return letters.find(letter) != std::string_view::npos;
}

Directive directive_for(char letter) {
  using Number = Directive::Number;
  Directive directive;
  directive.letter = letter;
  if (among("csilqj", letter)) directive.number = Number::signed_integer;
  if (among("CSILQJnNvV", letter)) directive.number = Number::unsigned_integer;
  if (among("dDEGfFeg", letter)) directive.number = Number::real;
  directive.size = among("cC", letter)         ? 1
                   : among("sSnv", letter)     ? 2
                   : among("qQjJdDEG", letter) ? 8
                                               : 4;
  directive.big_endian = among("nNgG", letter);
  return directive;
}

}  // namespace

PackTemplate::PackTemplate(mrb_state* mrb, mrb_value text, const char* method)
    : mrb_(mrb), text_(bytes_of(coerce_to_string(mrb, text))), method_(method) {}

void PackTemplate::read_modifiers(Directive& directive) {
  mrb_state* mrb = mrb_;
  bool ordered = false;
  for (; among("_!<>", peek()); ++at_) {
    if (!among("sSiIlLqQjJ", directive.letter)) {
      mrb_raisef(mrb, E_ARGUMENT_ERROR, "'%c' allowed only after types sSiIlLqQjJ", peek());
    }
    if (among("<>", peek())) {
      if (ordered) mrb_raise(mrb, E_RANGE_ERROR, "Can't use both '<' and '>'");
      ordered = true;
      directive.big_endian = peek() == '>';
    } else if (among("lL", directive.letter)) {
      directive.size = 8;
    }
  }
}

std::optional<Directive> PackTemplate::next() {
  mrb_state* mrb = mrb_;
  while (ISSPACE(peek()) || peek() == '#') {
    at_ = peek() == '#' ? std::min(text_.find('\n', at_), text_.size()) : at_ + 1;
  }
  if (at_ == text_.size()) return std::nullopt;
  Directive directive = directive_for(text_[at_++]);
  if (directive.number == Directive::Number::none && !among("aAZbBhHmMuUwxX@", directive.letter)) {
    const auto shown = [mrb](std::string_view bytes) {
      const std::string_view quoted = bytes_of(mrb_inspect(mrb, string_from(mrb, bytes)));
      return string_from(mrb, quoted.substr(1, quoted.size() - 2));
    };
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "unknown %s directive '%v' in '%v'", method_,
               shown({&directive.letter, 1}), shown(text_));
  }
  read_modifiers(directive);
  directive.star = peek() == '*';
  if (directive.star) ++at_;
  for (; !directive.star && ISDIGIT(peek()); ++at_) {
    directive.count = directive.count.value_or(0) * 10 + (peek() - '0');
    if (*directive.count > INT32_MAX) mrb_raise(mrb, E_RANGE_ERROR, "pack length too big");
  }
  return directive;
}

}  // namespace gmr::ruby
