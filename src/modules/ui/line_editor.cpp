#include "modules/ui/line_editor.hpp"

#include <utility>

#include "base/utf8.hpp"
#include "modules/ui/caption.hpp"

namespace gmr::ui {
namespace {

// One cluster can be any length, so bytes have a limit of their own.
constexpr std::size_t most_bytes = std::size_t{16} * LineEditor::longest;

// Breaks between lines become one space each, but for those at the ends, which a copy often has.
std::string one_line(std::string_view typed, std::size_t room) {
  std::string line;
  bool wants_space = false;
  while (!typed.empty() && line.size() < room) {
    const std::string_view rest = typed;
    const char32_t letter = take_character(typed);
    const std::string_view bytes = rest.substr(0, rest.size() - typed.size());
    const bool is_control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
    if ((letter >= '\t' && letter <= '\r') || letter == 0x2028 || letter == 0x2029) {
      wants_space = !line.empty();
    } else if (!is_control && letter != 0xFEFF && is_utf8(bytes)) {
      if (std::exchange(wants_space, false)) line += ' ';
      line += bytes;
    }
  }
  return line;
}

}  // namespace

void LineEditor::adopt(TextPainter& painter, std::string_view text) {
  if (text == text_) return;
  // A game that filters what is typed changes the text before the caret, so the rest stays after
  // it.
  const std::size_t after = std::min(text_.size() - caret_, text.size());
  const auto offsets = cluster_offsets(painter, text);
  text_ = text;
  move_to(*std::lower_bound(offsets.begin(), offsets.end(), text.size() - after), false);
}

void LineEditor::move_to(std::size_t offset, bool selecting) {
  caret_ = std::min(offset, text_.size());
  if (!selecting) anchor_ = caret_;
}

void LineEditor::select_all() {
  anchor_ = 0;
  caret_ = text_.size();
}

void LineEditor::select_word_at(std::size_t offset) {
  move_to(offset, false);
  while (anchor_ > 0 && text_[anchor_ - 1] != ' ') --anchor_;
  while (caret_ < text_.size() && text_[caret_] != ' ') ++caret_;
}

std::size_t LineEditor::step_from(TextPainter& painter, Step step, bool forwards) const {
  const std::size_t limit = forwards ? text_.size() : 0;
  if (step == Step::line || caret_ == limit) return limit;
  if (step == Step::cluster) {
    const auto offsets = cluster_offsets(painter, text_);
    return forwards ? *std::upper_bound(offsets.begin(), offsets.end(), caret_)
                    : *(std::lower_bound(offsets.begin(), offsets.end(), caret_) - 1);
  }
  std::size_t at = caret_;
  for (const bool spaces : {true, false}) {
    while (at != limit && (text_[forwards ? at : at - 1] == ' ') == spaces) forwards ? ++at : --at;
  }
  return at;
}

void LineEditor::move(TextPainter& painter, Step step, bool forwards, bool selecting) {
  const bool collapses = step == Step::cluster && !selecting && caret_ != anchor_;
  move_to(collapses ? (forwards ? end() : first()) : step_from(painter, step, forwards), selecting);
}

void LineEditor::replace_selection(std::string_view with) {
  const std::size_t start = first();
  text_.replace(start, end() - start, with);
  move_to(start + with.size(), false);
}

bool LineEditor::insert(TextPainter& painter, std::string_view typed) {
  const std::string before = text_.substr(0, first());
  const std::string_view after = std::string_view(text_).substr(end());
  std::string line =
      one_line(typed, most_bytes - std::min(most_bytes, before.size() + after.size()));
  // They are counted together with what is before them, since an accent adds no cluster.
  const auto offsets = cluster_offsets(painter, before + line);
  const std::size_t clusters_after = cluster_offsets(painter, after).size() - 1;
  const auto most = static_cast<std::size_t>(max_length);
  const std::size_t room = most - std::min(most, clusters_after);
  if (offsets.size() > room) line.resize(std::max(offsets[room], before.size()) - before.size());
  if (line.empty()) return false;
  replace_selection(line);
  return true;
}

bool LineEditor::erase(TextPainter& painter, Step step, bool forwards) {
  if (caret_ == anchor_) move_to(step_from(painter, step, forwards), true);
  if (caret_ == anchor_) return false;
  replace_selection({});
  return true;
}

bool LineEditor::spin(TextPainter& painter, bool forwards) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_. ";
  if (text_.empty()) return insert(painter, alphabet.substr(0, 1));
  move_to(caret_ > 0 ? caret_ : step_from(painter, Step::cluster, true), false);
  move_to(step_from(painter, Step::cluster, false), true);
  const std::size_t place = selected().size() == 1 ? alphabet.find(selected()) : alphabet.npos;
  const std::size_t step = forwards ? 1 : alphabet.size() - 1;
  replace_selection(
      alphabet.substr(place == alphabet.npos ? 0 : (place + step) % alphabet.size(), 1));
  return true;
}

}  // namespace gmr::ui
