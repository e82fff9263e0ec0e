#pragma once

#include <memory>
#include <span>
#include <vector>

#include "modules/text/text_style.hpp"

namespace gmr {

// The directions within one paragraph, by Unicode's bidirectional algorithm.
class BidiParagraph {
 public:
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
    bool rtl = false;
  };

  // The characters have no paragraph separator, and outlive this.
  BidiParagraph(std::span<const std::uint32_t> characters, TextDirection direction);
  ~BidiParagraph();

  bool rtl() const { return rtl_; }
  // Replaces `runs` with those of a line of characters that is not empty, from left to right.
  void order_line(std::size_t first, std::size_t end, std::vector<Run>& runs) const;

 private:
  struct Levels;

  std::unique_ptr<Levels> levels_;  // null if everything runs from the left
  bool rtl_ = false;
};

}  // namespace gmr
