#include "modules/text/markup.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "modules/text/text_layout.hpp"

namespace gmr {
namespace {

constexpr std::size_t longest_tag = 100;
constexpr std::string_view object_replacement = "\uFFFC";

// The start of some source, for a message.
std::string_view excerpt(std::string_view source) {
  std::size_t length = std::min<std::size_t>(source.size(), 20);
  while (length > 0 && length < source.size() && is_continuation_byte(source[length])) --length;
  return source.substr(0, length);
}

double read_size(std::string_view digits) {
  const std::string copy(digits);
  char* end = nullptr;
  const double size = std::strtod(copy.c_str(), &end);
  if (digits.find_first_not_of("0123456789.") != std::string_view::npos || *end != 0 || size <= 0) {
    fail(Fault::argument, "[size=", digits, "] needs a number above 0");
  }
  return size;
}

Color read_color(std::string_view tag) {
  try {
    return tag.starts_with('#') ? Color::from_hex(tag) : Color::named(tag);
  } catch (const Error& error) {
    fail(Fault::argument, "unknown tag [", tag, "] (", error.what(),
         "). The tags are a color, [b], [i], [size=N], [wave], [shake], [icon=NAME] and [/], and "
         "[[ is a bracket");
  }
}

class Reader {
 public:
  explicit Reader(FunctionRef<std::string(std::string_view)> value_of) : value_of_(value_of) {}

  Markup read(std::string_view rest) {
    while (!rest.empty()) {
      if (rest.starts_with("[[")) {
        add("[", look());
        rest.remove_prefix(2);
      } else if (rest.starts_with('[')) {
        apply(take_enclosed(rest, "[", ']'));
      } else if (rest.starts_with("%{")) {
        add(value_of_(take_enclosed(rest, "%{", '}')), look());
      } else {
        const std::string_view words = rest.substr(0, rest.find_first_of("[%", 1));
        add(words, look());
        rest.remove_prefix(words.size());
      }
    }
    return std::move(markup_);
  }

 private:
  struct Open {
    std::string_view name;
    TextLook look;
  };

  static std::string_view take_enclosed(std::string_view& rest, std::string_view opening,
                                        char closing) {
    const std::size_t end = rest.substr(0, longest_tag).find(closing);
    if (end == std::string_view::npos) {
      fail(Fault::argument, "the ", opening, " of \"", excerpt(rest), "\" is not closed",
           closing == ']' ? "; write [[ for a bracket" : "");
    }
    const std::string_view inside = rest.substr(opening.size(), end - opening.size());
    rest.remove_prefix(end + 1);
    return inside;
  }

  TextLook look() const { return open_.empty() ? TextLook{} : open_.back().look; }

  void add(std::string_view words, const TextLook& look) {
    if (words.empty()) return;
    TextLayout::check_length(markup_.string.size() + words.size());
    markup_.string += words;
    auto& spans = markup_.spans;
    if (spans.empty() || spans.back().look != look || look.icon) spans.push_back({0, look});
    spans.back().end = markup_.string.size();
  }

  void close(std::string_view name) {
    if (open_.empty()) fail(Fault::argument, "[/", name, "] has no tag to close");
    if (!name.empty() && name != open_.back().name) {
      fail(Fault::argument, "[/", name, "] does not close the latest tag, [", open_.back().name,
           "]");
    }
    open_.pop_back();
  }

  void add_icon(std::string_view name) {
    const auto [entry, is_new] =
        icons_.try_emplace(name, static_cast<std::uint32_t>(icons_.size()));
    if (is_new) markup_.icons.emplace_back(name);
    TextLook icon = look();
    icon.icon = entry->second;
    add(object_replacement, icon);
  }

  void apply(std::string_view tag) {
    if (tag.starts_with('/')) return close(tag.substr(1));
    if (tag.starts_with("icon=")) return add_icon(tag.substr(5));
    TextLook next = look();
    if (tag == "b") {
      next.bold = true;
    } else if (tag == "i") {
      next.italic = true;
    } else if (tag == "wave") {
      next.wave = true;
    } else if (tag == "shake") {
      next.shake = true;
    } else if (tag.starts_with("size=")) {
      next.size = read_size(tag.substr(5));
    } else {
      next.color = read_color(tag);
    }
    open_.push_back({tag.substr(0, tag.find('=')), next});
  }

  FunctionRef<std::string(std::string_view)> value_of_;
  Markup markup_;
  std::vector<Open> open_;
  std::map<std::string_view, std::uint32_t> icons_;
};

}  // namespace

Markup read_markup(std::string_view source, FunctionRef<std::string(std::string_view)> value_of) {
  TextLayout::check_length(source.size());
  return Reader(value_of).read(source);
}

}  // namespace gmr
