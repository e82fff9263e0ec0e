#include "modules/text/segmentation.hpp"

#include <graphemebreak.h>
#include <linebreak.h>

#include <algorithm>

#include "base/utf8.hpp"

namespace gmr {
namespace {

using Kind = Segmentation::Kind;

constexpr char32_t first_mark = 0x300;
constexpr char32_t zero_width_space = 0x200B;
constexpr char32_t word_joiner = 0x2060;
constexpr char32_t emoji_selector = 0xFE0F;
constexpr char32_t text_selector = 0xFE0E;
constexpr char32_t keycap = 0x20E3;
constexpr TextLook plain_look;

bool is_no_break_space(char32_t c) { return c == 0xA0 || c == 0x2007 || c == 0x202F; }

bool is_breaking_space(char32_t c) {
  return c == ' ' || c == 0x205F || c == 0x3000 ||
         (c >= 0x2000 && c <= zero_width_space && !is_no_break_space(c));
}

Kind kind_of(std::span<const std::uint32_t> cluster) {
  const char32_t c = cluster.front();
  if ((c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029) return Kind::newline;
  if (c == '\t') return Kind::tab;
  if (c == 0xAD) return Kind::soft_hyphen;
  return cluster.size() == 1 && is_breaking_space(c) ? Kind::space : Kind::letter;
}

// Whether a cluster should come from a colour font, from a plain one, or from whichever is first.
// Emoji fonts have digits and a wide space too, which are not for text.
std::optional<bool> wants_color(std::span<const std::uint32_t> cluster, const Typeface& main) {
  for (const char32_t c : cluster.subspan(1)) {
    if (c == emoji_selector || c == keycap) return true;
    if (c == text_selector) return false;
  }
  if (cluster.front() <= '9' && !main.metrics().has_color) return false;
  return std::nullopt;
}

template <class Test>
Typeface* first_face(const FaceChain& faces, Test test) {
  for (const auto& face : faces) {
    if (test(*face)) return face.get();
  }
  return nullptr;
}

}  // namespace

void Segmentation::split(std::string_view text, std::span<const TextSpan> spans,
                         const FaceChain& faces, bool wraps) {
  find_clusters(text, wraps);
  choose_scripts();
  missing.clear();
  for (std::size_t index = 0; index < clusters.size(); ++index) {
    Cluster& cluster = clusters[index];
    while (spans.size() > 1 && cluster.offset >= spans.front().end) spans = spans.subspan(1);
    cluster.look = spans.empty() ? &plain_look : &spans.front().look;
    cluster.face = faces.front().get();
    if (cluster.kind != Kind::newline && !cluster.look->icon) choose_face(index, faces);
  }
  for (Cluster& cluster : clusters) {
    if (!cluster.look->bold) continue;
    Typeface* bolder = cluster.face->bolder();
    cluster.is_smeared = bolder == nullptr;
    if (bolder != nullptr) cluster.face = bolder;
  }
  std::sort(missing.begin(), missing.end());
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
}

void Segmentation::find_clusters(std::string_view text, bool wraps) {
  characters.clear();
  offsets_.clear();
  for (std::string_view rest = text; !rest.empty();) {
    offsets_.push_back(static_cast<std::uint32_t>(text.size() - rest.size()));
    char32_t c = take_character(rest);
    if (c == '\r' && !rest.starts_with('\n')) c = word_joiner;
    // The bidi algorithm would end a paragraph at these separators, though no line ends there.
    if (c >= 0x1C && c <= 0x1E) c = replacement_character;
    characters.push_back(c);
  }

  const std::size_t count = characters.size();
  cluster_breaks_.resize(count);
  line_breaks_.resize(count);
  cluster_of_character.resize(count);
  if (count > 0) {
    const auto stands_alone = [](char32_t c) { return c < first_mark && c != '\r'; };
    if (std::all_of(characters.begin(), characters.end(), stands_alone)) {
      std::fill(cluster_breaks_.begin(), cluster_breaks_.end(), char{GRAPHEMEBREAK_BREAK});
    } else {
      set_graphemebreaks_utf32(characters.data(), count, nullptr, cluster_breaks_.data());
    }
  }
  if (count > 0 && wraps) {
    // Strict is Unicode's default, by which a small kana starts no line.
    set_linebreaks_utf32(characters.data(), count, "und-strict", line_breaks_.data());
  }

  clusters.clear();
  for (std::uint32_t first = 0, last = 0; last < count; ++last) {
    cluster_of_character[last] = static_cast<std::uint32_t>(clusters.size());
    if (last + 1 < count && cluster_breaks_[last] != GRAPHEMEBREAK_BREAK) continue;
    clusters.push_back({.offset = offsets_[first],
                        .character = first,
                        .script = script_of(characters[first]),
                        .kind = kind_of(std::span(characters).subspan(first, last + 1 - first)),
                        .breaks_after = wraps && line_breaks_[last] == LINEBREAK_ALLOWBREAK});
    first = last + 1;
  }
  clusters.push_back({.offset = static_cast<std::uint32_t>(text.size()),
                      .character = static_cast<std::uint32_t>(count),
                      .kind = Kind::newline});
}

// Spaces, digits and punctuation are shaped with the script before them, or else the one after.
void Segmentation::choose_scripts() {
  for (std::size_t i = 1; i < clusters.size(); ++i) {
    if (clusters[i].script == 0 && clusters[i].kind != Kind::newline) {
      clusters[i].script = clusters[i - 1].script;
    }
  }
  for (std::size_t i = clusters.size() - 1; i-- > 0;) {
    if (clusters[i].script == 0 && clusters[i].kind != Kind::newline) {
      clusters[i].script = clusters[i + 1].script;
    }
  }
}

void Segmentation::choose_face(std::size_t index, const FaceChain& faces) {
  Cluster& cluster = clusters[index];
  const auto own =
      std::span(characters)
          .subspan(cluster.character, clusters[index + 1].character - cluster.character);
  if (std::all_of(own.begin(), own.end(), is_default_ignorable)) {
    if (index > 0) cluster.face = clusters[index - 1].face;
    return;
  }
  if (cluster.kind == Kind::tab) own.front() = ' ';
  if (own.size() == 1 && cluster.face->glyph_of(own.front()) != 0) return;

  const auto covers = [&](const Typeface& face) { return face.covers(own); };
  const auto has_base = [&](const Typeface& face) { return face.glyph_of(own.front()) != 0; };
  Typeface* chosen = nullptr;
  if (const std::optional<bool> color = wants_color(own, *faces.front())) {
    chosen = first_face(faces, [&](const Typeface& face) {
      return face.metrics().has_color == *color && covers(face);
    });
  }
  if (chosen == nullptr) chosen = first_face(faces, covers);
  if (chosen == nullptr) chosen = first_face(faces, has_base);
  if (chosen != nullptr) cluster.face = chosen;

  if (chosen == nullptr && (cluster.is_space() || is_no_break_space(own.front()))) {
    own.front() = ' ';
    if (Typeface* spacer = first_face(faces, has_base)) cluster.face = spacer;
  } else if (chosen == nullptr || (own.size() > 1 && !covers(*chosen))) {
    for (const char32_t c : own) {
      if (cluster.face->glyph_of(c) == 0 && !is_default_ignorable(c)) missing.push_back(c);
    }
  }
}

}  // namespace gmr
