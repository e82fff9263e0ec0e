#include "modules/input/desktop.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "modules/input/control.hpp"

namespace gmr {
namespace {

using Kind = InputEvent::Kind;

constexpr std::size_t longest_url = 8192;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Other programs may leave any bytes on the clipboard, and Windows ends its lines with CRLF.
std::string as_clean_text(std::string_view bytes) {
  std::string clean;
  while (!bytes.empty()) {
    if (bytes.starts_with("\r\n")) bytes.remove_prefix(1);
    const std::string_view before = bytes;
    const bool is_damaged = take_character(bytes) == replacement_character;
    clean += is_damaged ? "\xEF\xBF\xBD" : before.substr(0, before.size() - bytes.size());
  }
  return clean;
}

// Returns it with its scheme in lower case, and with what an address cannot hold escaped, so that
// no program that it is handed to can take part of it for an argument.
std::string checked_url(std::string_view url) {
  if (url.size() > longest_url) {
    fail(Fault::range, "the address is over the limit of ", longest_url, " bytes");
  }
  std::string checked;
  bool in_scheme = true;
  for (const char letter : url) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte == 0x7F) fail(Fault::argument, "the address has a control character");
    in_scheme = in_scheme && is_letter(letter);
    if (byte > 0x7F || std::string_view(" \"<>\\^`|").find(letter) != std::string_view::npos) {
      constexpr std::string_view digits = "0123456789ABCDEF";
      checked += {'%', digits[byte / 16U], digits[byte % 16U]};
    } else {
      checked += in_scheme ? static_cast<char>(letter | 0x20) : letter;
    }
  }
  for (const std::string_view start : {"http://", "https://", "mailto:"}) {
    if (checked.starts_with(start) && checked.size() > start.size()) return checked;
  }
  fail(Fault::argument, "only http://, https:// and mailto: addresses can be opened, got \"",
       as_clean_text(url.substr(0, 80)), "\"");
}

}  // namespace

bool is_language_tag(std::string_view tag) {
  const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '-'; };
  return tag.size() >= 2 && is_letter(tag.front()) && tag.back() != '-' &&
         tag.find("--") == std::string_view::npos && std::all_of(tag.begin(), tag.end(), fits);
}

const std::string& Desktop::clipboard() {
  const bool is_current = std::exchange(clipboard_is_current_, true);
  if (system_ != nullptr && !is_current && !clipboard_is_scripted_) {
    std::string now = as_clean_text(system_->clipboard());
    if (now != clipboard_) store({.kind = Kind::clipboard, .text = std::move(now)});
  }
  return clipboard_;
}

void Desktop::set_clipboard(std::string_view text) {
  if (!is_utf8(text) || text.find('\0') != std::string_view::npos) {
    fail(Fault::argument, "the clipboard takes UTF-8 text with no NUL in it");
  }
  clipboard_ = as_clean_text(text);
  clipboard_is_current_ = true;
  if (system_ != nullptr) system_->set_clipboard(clipboard_);
}

const std::string& Desktop::locale() {
  if (!std::exchange(locale_is_known_, true) && system_ != nullptr) {
    std::string tag = system_->locale();
    if (is_language_tag(tag)) store({.kind = Kind::locale, .text = std::move(tag)});
  }
  return locale_;
}

std::string Desktop::key_label(Key key) {
  const auto known = key_labels_.find(key);
  std::string label = known != key_labels_.end() ? known->second : us_label_of(key);
  if (system_ == nullptr) return label;
  std::string now = as_clean_text(system_->key_label(key));
  if (now.empty() || now == label) return label;
  store({.kind = Kind::key_label, .key = key, .text = now});
  return now;
}

std::string Desktop::open_url(std::string_view url) {
  const std::string checked = checked_url(url);
  return system_ != nullptr ? system_->open_url(checked) : "";
}

void Desktop::connect(SystemDesktop* system) {
  if (std::exchange(system_, system) != system) clipboard_is_scripted_ = false;
}

bool Desktop::take(const InputEvent& event) {
  if (!takes(event)) return false;
  if (event.kind == Kind::clipboard) clipboard_is_scripted_ = true;
  if (event.kind == Kind::locale) locale_is_known_ = true;
  store(event);
  return true;
}

void Desktop::store(const InputEvent& event) {
  std::string words = as_clean_text(event.text);
  if (event.kind == Kind::key_label) {
    key_labels_[event.key] = std::move(words);
  } else {
    (event.kind == Kind::clipboard ? clipboard_ : locale_) = std::move(words);
  }
  if (on_event) on_event(event);
}

}  // namespace gmr
