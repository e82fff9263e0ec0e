#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace gmr {
class TextPainter;
}

namespace gmr::ui {

// One line of text, with a caret and a selection. Offsets are bytes, and it moves and deletes by
// grapheme clusters, which the painter finds.
class LineEditor {
 public:
  static constexpr int longest = 4096;

  const std::string& text() const { return text_; }
  std::size_t caret() const { return caret_; }
  // The selection, which may be empty.
  std::size_t first() const { return std::min(caret_, anchor_); }
  std::size_t end() const { return std::max(caret_, anchor_); }
  std::string_view selected() const {
    return std::string_view(text_).substr(first(), end() - first());
  }

  // Takes the game's text, if that differs from the one that was edited.
  void adopt(TextPainter& painter, std::string_view text);
  void move_to(std::size_t offset, bool selecting);
  void select_all();
  void select_word_at(std::size_t offset);

  enum class Step : std::uint8_t { cluster, word, line };
  void move(TextPainter& painter, Step step, bool forwards, bool selecting);

  // Each of these says whether the text changed.

  // Replaces the selection with as much as fits. Control characters become spaces, or are dropped.
  bool insert(TextPainter& painter, std::string_view typed);
  // Deletes the selection, or else one step.
  bool erase(TextPainter& painter, Step step, bool forwards);
  // Turns the letter before the caret into the next or the previous of a pad's alphabet.
  bool spin(TextPainter& painter, bool forwards);

  // In clusters.
  int max_length = longest;

 private:
  std::size_t step_from(TextPainter& painter, Step step, bool forwards) const;
  void replace_selection(std::string_view with);

  std::string text_;
  std::size_t caret_ = 0;
  std::size_t anchor_ = 0;
};

}  // namespace gmr::ui
