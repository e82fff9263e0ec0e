#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "modules/input/input_event.hpp"

namespace gmr {

// The real clipboard, language and browser.
class SystemDesktop {
 public:
  virtual std::string clipboard() = 0;
  virtual void set_clipboard(const std::string& text) = 0;
  // Such as "pt-BR", or empty if unknown.
  virtual std::string locale() = 0;
  // What the player's layout has on a key that types, or empty.
  virtual std::string key_label(Key key) = 0;
  // Returns the reason if it fails, and otherwise nothing.
  virtual std::string open_url(const std::string& url) = 0;

 protected:
  ~SystemDesktop() = default;
};

// The clipboard, the player's language and layout, and the browser, as a game and the modules use
// them. The system is asked only when the game asks, and each new answer becomes an event, so that
// a recording repeats it and holds nothing that the game did not read.
class Desktop {
 public:
  // UTF-8, with "\n" between lines. Only the game changes it within a frame.
  const std::string& clipboard();
  // Throws unless it is UTF-8 with no NUL.
  void set_clipboard(std::string_view text);
  const std::string& locale();
  // What is printed on the key, for the player to read.
  std::string key_label(Key key);
  // Throws unless it is an http, https or mailto address. Returns the system's reason if that
  // fails.
  std::string open_url(std::string_view url);

  // The rest is for whoever drives the frames.

  // With no system, as when headless or replaying, nothing outside the game is read or touched.
  void connect(SystemDesktop* system);
  void begin_frame() { clipboard_is_current_ = false; }
  static bool takes(const InputEvent& event) {
    return event.kind == InputEvent::Kind::clipboard || event.kind == InputEvent::Kind::locale ||
           event.kind == InputEvent::Kind::key_label;
  }
  // Takes a script's `clipboard`, `locale` or `key_label`, which then stands in for the system's.
  // Says whether the event was one of those.
  bool take(const InputEvent& event);
  // Hears of each event that a replay will need.
  std::function<void(const InputEvent&)> on_event;

 private:
  void store(const InputEvent& event);

  SystemDesktop* system_ = nullptr;
  std::string clipboard_;
  bool clipboard_is_current_ = false;
  bool clipboard_is_scripted_ = false;
  std::string locale_ = "en-US";
  bool locale_is_known_ = false;
  std::map<Key, std::string> key_labels_;  // where the layout is not the US one
};

// Letters and digits in groups with hyphens between them, as in "en" or "zh-Hant-TW".
bool is_language_tag(std::string_view tag);

}  // namespace gmr
