#pragma once

#include <string_view>

#include "modules/text/markup.hpp"
#include "modules/text/typeface.hpp"

namespace gmr {

// A text split into grapheme clusters, each with all that shaping and wrapping ask about it. It
// keeps its memory for the next text.
class Segmentation {
 public:
  enum class Kind : std::uint8_t { letter, space, tab, soft_hyphen, newline };

  struct Cluster {
    std::uint32_t offset = 0;     // its first byte
    std::uint32_t character = 0;  // its first, in `characters`
    std::uint32_t script = 0;
    Kind kind = Kind::letter;
    bool breaks_after = false;  // a line may, if the text wraps
    bool is_smeared = false;    // bold, in a face that has no bolder instance
    Typeface* face = nullptr;
    const TextLook* look = nullptr;

    bool is_space() const { return kind == Kind::space || kind == Kind::tab; }
  };

  // `spans` cover the whole text, or are empty. The clusters point into them.
  void split(std::string_view text, std::span<const TextSpan> spans, const FaceChain& faces,
             bool wraps);

  // What is shaped, which for a tab or a space that no font has is a plain space.
  std::vector<std::uint32_t> characters;
  std::vector<std::uint32_t> cluster_of_character;
  // With one more, a newline, at the end of the text.
  std::vector<Cluster> clusters;
  std::vector<char32_t> missing;

 private:
  void find_clusters(std::string_view text, bool wraps);
  void choose_scripts();
  void choose_face(std::size_t index, const FaceChain& faces);

  std::vector<std::uint32_t> offsets_;
  std::vector<char> cluster_breaks_;
  std::vector<char> line_breaks_;
};

}  // namespace gmr
