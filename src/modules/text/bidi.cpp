#include "modules/text/bidi.hpp"

#include <SheenBidi/SheenBidi.h>

#include <algorithm>

namespace gmr {
namespace {

constexpr char32_t first_rtl_character = 0x590;

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

// SheenBidi gives null only when memory runs out.
template <class Handle>
Owned<Handle> own(Handle handle, void (*release)(Handle)) {
  if (handle == nullptr) throw std::bad_alloc();
  return {handle, release};
}

}  // namespace

struct BidiParagraph::Levels {
  Levels(const SBCodepointSequence& sequence, SBLevel base)
      : algorithm(own(SBAlgorithmCreate(&sequence), &SBAlgorithmRelease)),
        paragraph(own(SBAlgorithmCreateParagraph(algorithm.get(), 0, sequence.stringLength, base),
                      &SBParagraphRelease)) {}

  Owned<SBAlgorithmRef> algorithm;
  Owned<SBParagraphRef> paragraph;
};

BidiParagraph::BidiParagraph(std::span<const std::uint32_t> characters, TextDirection direction)
    : rtl_(direction == TextDirection::rtl) {
  const auto may_be_rtl = [&](char32_t c) { return rtl_ || c >= first_rtl_character; };
  if (std::none_of(characters.begin(), characters.end(), may_be_rtl)) return;
  const SBLevel base = direction == TextDirection::automatic ? SBLevelDefaultLTR : rtl_ ? 1 : 0;
  levels_ = std::make_unique<Levels>(
      SBCodepointSequence{SBStringEncodingUTF32, characters.data(), characters.size()}, base);
  rtl_ = SBParagraphGetBaseLevel(levels_->paragraph.get()) % 2 == 1;
}

BidiParagraph::~BidiParagraph() = default;

void BidiParagraph::order_line(std::size_t first, std::size_t end, std::vector<Run>& runs) const {
  runs.clear();
  if (levels_ == nullptr) {
    runs.push_back({first, end, false});
    return;
  }
  const auto line =
      own(SBParagraphCreateLine(levels_->paragraph.get(), first, end - first), &SBLineRelease);
  for (const SBRun& run : std::span(SBLineGetRunsPtr(line.get()), SBLineGetRunCount(line.get()))) {
    runs.push_back({run.offset, run.offset + run.length, run.level % 2 == 1});
  }
}

}  // namespace gmr
