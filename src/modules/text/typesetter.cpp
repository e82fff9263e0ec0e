#include "modules/text/typesetter.hpp"

#include <array>

#include "base/error.hpp"

namespace gmr {
namespace {

using Kind = Segmentation::Kind;

constexpr int spaces_in_tab = 4;
constexpr std::uint32_t soft_hyphen = 0xAD;

// A change of colour alone keeps letters kerned and joined.
bool shape_together(const Segmentation::Cluster& a, const Segmentation::Cluster& b) {
  return a.face == b.face && a.script == b.script && a.look->size == b.look->size &&
         !a.look->icon && !b.look->icon;
}

double line_start(const TextStyle& style, const TextLayout::Line& line, double longest) {
  const double spare = style.wrap.value_or(0) - line.box.w;
  switch (style.align) {
    case Align::center: return spare / 2;
    case Align::right: return spare;
    case Align::start: return line.rtl ? style.wrap.value_or(longest) - line.box.w : 0;
    default: return 0;
  }
}

}  // namespace

std::shared_ptr<const TextLayout> Typesetter::lay_out(const TextSource& source,
                                                      const FaceChain& faces) {
  not_negative(source.size, "the size");
  if (source.style.wrap) positive(*source.style.wrap, "wrap");
  positive(source.style.line_spacing, "line_spacing");
  TextLayout::check_length(source.string.size());

  auto layout = std::make_shared<TextLayout>();
  source_ = &source;
  layout_ = layout.get();
  text_.split(source.string, source.spans, faces, source.style.wrap.has_value());
  layout->string_ = source.string;
  layout->faces_ = faces;
  layout->missing_ = text_.missing;
  layout->glyphs_.reserve(text_.characters.size());
  layout->clusters_.reserve(text_.clusters.size());
  for (const auto& cluster : text_.clusters) layout->clusters_.push_back({cluster.offset});

  for (std::size_t first = 0, end = 0; end < text_.clusters.size(); ++end) {
    if (text_.clusters[end].kind != Kind::newline) continue;
    const std::size_t start = text_.clusters[first].character;
    const BidiParagraph bidi(
        std::span(text_.characters).subspan(start, text_.clusters[end].character - start),
        source.style.direction);
    set_paragraph({first, end, bidi});
    first = end + 1;
  }
  stack_lines();

  constexpr std::size_t most_characters_kept = 100'000;
  if (text_.characters.size() > most_characters_kept) *this = {};
  return layout;
}

bool Typesetter::fits(double width) const {
  return !source_->style.wrap || width <= *source_->style.wrap * (1 + 1e-9);
}

double Typesetter::size_of(std::size_t cluster) const {
  return text_.clusters[cluster].look->size.value_or(source_->size);
}

// A fallback has the main font's em, however tall its own lines are.
double Typesetter::face_size_of(std::size_t cluster) const {
  const double main_em = layout_->faces_.front()->metrics().em;
  return size_of(cluster) * (main_em / text_.clusters[cluster].face->metrics().em);
}

void Typesetter::set_paragraph(const Paragraph& paragraph) {
  const auto& [first, end, bidi] = paragraph;
  const double width = shape_line(paragraph, first, end);
  if (fits(width)) return end_line({first, end, {.w = width}, 0, bidi.rtl()}, end, end + 1);

  take_back_line();
  widths_.resize(text_.clusters.size());
  for (std::size_t i = first; i < end; ++i) widths_[i] = layout_->clusters_[i].width;
  for (std::size_t next = first; next < end;) next = set_wrapped_line(paragraph, next);
}

std::size_t Typesetter::set_wrapped_line(const Paragraph& paragraph, std::size_t first) {
  // By itself a line can be a little wider than it was within the paragraph. It then breaks
  // earlier.
  constexpr int most_retries = 3;
  std::size_t limit = paragraph.end;
  for (int retries = 0;; ++retries) {
    const std::size_t next = find_break(paragraph, first, limit);
    const bool is_last = next == paragraph.end;
    const std::size_t words_end = without_spaces(first, next);
    std::size_t shown = words_end;
    if (is_last && retries == 0) {  // the spaces at a paragraph's end count, as far as they fit
      double width = 0;
      for (std::size_t i = first; i < next && fits(width += widths_[i]); ++i) {
        shown = std::max(shown, i + 1);
      }
    }

    const Segmentation::Cluster& last = text_.clusters[next - 1];
    const bool hyphenates =
        !is_last && last.kind == Kind::soft_hyphen && hyphen_width(next - 1) > 0;
    if (hyphenates) text_.characters[last.character] = '-';
    const double width = shape_line(paragraph, first, shown);
    if (hyphenates) text_.characters[last.character] = soft_hyphen;

    const auto words = std::span(widths_).subspan(first, words_end - first);
    const auto takes_room = [](double each) { return each > 0; };
    const bool can_shorten =
        shown > words_end || std::count_if(words.begin(), words.end(), takes_room) > 1;
    if (fits(width) || !can_shorten || retries == most_retries) {
      end_line({first, is_last ? next : words_end, {.w = width}, 0, paragraph.bidi.rtl()}, shown,
               is_last ? next + 1 : next);
      return next;
    }
    take_back_line();
    if (shown == words_end) limit = words_end - 1;
  }
}

// Where the line after the one at `first` starts. A word breaks only if it is too long by itself.
std::size_t Typesetter::find_break(const Paragraph& paragraph, std::size_t first,
                                   std::size_t limit) {
  std::optional<std::size_t> found;
  bool has_letter = false;
  double width = 0;
  for (std::size_t i = first; i < limit; ++i) {
    const Segmentation::Cluster& cluster = text_.clusters[i];
    if (!cluster.is_space() && widths_[i] > 0) {
      if (width > 0 && !fits(width + widths_[i])) return found.value_or(i);
      has_letter = true;
    }
    width += widths_[i];
    if (cluster.breaks_after && has_letter &&
        (cluster.kind != Kind::soft_hyphen || fits(width + hyphen_width(i)))) {
      found = i + 1;
    }
  }
  return limit == paragraph.end ? limit : found.value_or(limit);
}

std::size_t Typesetter::without_spaces(std::size_t first, std::size_t end) const {
  while (end > first && text_.clusters[end - 1].is_space()) --end;
  return end;
}

double Typesetter::hyphen_width(std::size_t index) {
  constexpr std::array<std::uint32_t, 1> hyphen{'-'};
  text_.clusters[index].face->shape({hyphen, 0, 1}, shaped_);
  if (shaped_.empty() || shaped_.front().index == 0) return 0;
  return shaped_.front().advance * face_size_of(index);
}

double Typesetter::shape_line(const Paragraph& paragraph, std::size_t first, std::size_t end) {
  pen_ = 0;
  run_look_ = nullptr;
  if (first == end) return 0;
  const auto& clusters = text_.clusters;
  const std::size_t base = clusters[paragraph.first].character;
  const std::size_t start = clusters[first].character;
  const auto line = std::span(text_.characters).subspan(start, clusters[end].character - start);
  paragraph.bidi.order_line(start - base, start - base + line.size(), directions_);

  // A cluster goes the way of its first character.
  const auto cluster_from = [&](std::size_t character) -> std::size_t {
    return character == 0 ? 0 : text_.cluster_of_character[character - 1] + 1;
  };
  for (const BidiParagraph::Run& run : directions_) {
    items_.clear();
    for (std::size_t i = cluster_from(base + run.first); i < cluster_from(base + run.end); ++i) {
      if (items_.empty() || !shape_together(clusters[i - 1], clusters[i])) {
        items_.push_back({i, i, run.rtl});
      }
      ++items_.back().end;
    }
    if (run.rtl) std::reverse(items_.begin(), items_.end());
    for (const Item& item : items_) shape_item(item, line, start);
  }
  return pen_;
}

void Typesetter::shape_item(const Item& item, std::span<const std::uint32_t> line,
                            std::size_t line_start) {
  const Segmentation::Cluster& lead = text_.clusters[item.first];
  const std::size_t first = lead.character - line_start;
  double size = size_of(item.first);
  if (const auto icon = lead.look->icon) {
    shaped_.assign(1, {*icon, static_cast<std::uint32_t>(first), source_->icon_widths[*icon]});
  } else {
    size = face_size_of(item.first);
    const std::size_t end = text_.clusters[item.end].character - line_start;
    lead.face->shape({line, first, end, lead.script, item.rtl}, shaped_);
  }

  const double left = pen_;
  has_glyph_.assign(item.end - item.first, false);
  for (std::size_t i = item.first; i < item.end; ++i) layout_->clusters_[i].width = 0;
  for (const Typeface::Glyph& glyph : shaped_) {
    const std::uint32_t index = text_.cluster_of_character[line_start + glyph.character];
    const Segmentation::Cluster& cluster = text_.clusters[index];
    double advance = glyph.advance;
    if (cluster.is_smeared && advance > 0 && !lead.look->icon) advance += lead.face->bold_smear();
    advance *= cluster.kind == Kind::tab ? spaces_in_tab * size : size;
    if (!cluster.is_space()) add_glyph(glyph.index, index, Vec2{glyph.x, glyph.y} * size);
    pen_ += advance;
    layout_->clusters_[index].width += advance;
    has_glyph_[index - item.first] = true;
  }
  place_clusters(item, left);
}

void Typesetter::place_clusters(const Item& item, double left) {
  auto& clusters = layout_->clusters_;
  // The clusters of a ligature share its width, so that a caret can stand between them.
  for (std::size_t first = item.first, end = first; first < item.end; first = end) {
    do {
      ++end;
    } while (end < item.end && !has_glyph_[end - item.first]);
    const double share = clusters[first].width / static_cast<double>(end - first);
    for (std::size_t i = first; i < end; ++i) clusters[i].width = share;
  }
  for (std::size_t step = 0; step < item.end - item.first; ++step) {
    auto& cluster = clusters[item.rtl ? item.end - 1 - step : item.first + step];
    cluster.left = left;
    cluster.rtl = item.rtl;
    left += cluster.width;
  }
}

void Typesetter::add_glyph(std::uint32_t index, std::uint32_t cluster, Vec2 offset) {
  const Segmentation::Cluster& from = text_.clusters[cluster];
  auto& runs = layout_->runs_;
  auto& glyphs = layout_->glyphs_;
  if (from.look != run_look_ || from.face != runs.back().face) {
    run_look_ = from.look;
    runs.push_back({from.face, from.look->icon ? size_of(cluster) : face_size_of(cluster),
                    from.is_smeared ? from.face->bold_smear() : 0, *from.look,
                    layout_->lines_.size(), glyphs.size()});
  }
  glyphs.push_back({index, cluster, {pen_ + offset.x, offset.y}});
  runs.back().end = glyphs.size();
}

void Typesetter::take_back_line() {
  auto& runs = layout_->runs_;
  for (; !runs.empty() && runs.back().line == layout_->lines_.size(); runs.pop_back()) {
    layout_->glyphs_.resize(runs.back().first);
  }
}

void Typesetter::end_line(const TextLayout::Line& line, std::size_t shown, std::size_t next) {
  auto& clusters = layout_->clusters_;
  const double edge = shown > line.first ? clusters[shown - 1].trailing_edge() : 0;
  for (std::size_t i = shown; i < next; ++i) clusters[i] = {clusters[i].offset, line.rtl, edge, 0};

  double height = size_of(line.first);
  for (std::size_t i = line.first; i < shown; ++i) height = std::max(height, size_of(i));
  layout_->lines_.push_back(line);
  layout_->lines_.back().box.h = height;
}

void Typesetter::stack_lines() {
  const Typeface::Metrics& font = layout_->faces_.front()->metrics();
  Vec2& size = layout_->size_;
  for (const auto& line : layout_->lines_) size.x = std::max(size.x, line.box.w);
  double top = 0;
  for (auto& line : layout_->lines_) {
    line.box.x = line_start(source_->style, line, size.x);
    line.box.y = top;
    line.baseline = top + font.ascent * line.box.h;
    size.y = std::max(size.y, line.box.bottom());
    top += line.box.h * font.line_spacing * source_->style.line_spacing;
  }
}

}  // namespace gmr
