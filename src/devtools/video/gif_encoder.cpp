// Each picture has a palette of its own, for only the pixels that have changed. The others are
// transparent, and cgif crops the picture to what is left.

#include <cgif.h>

#include "base/error.hpp"
#include "devtools/video/encoder.hpp"
#include "devtools/video/palette.hpp"
#include "files/disk.hpp"

namespace gmr::video {
namespace {

// One more index stands for a pixel that stays as it is.
constexpr std::size_t most_colors = 255;

// As a squared distance between colours.
constexpr int unseen_error = 8;

int distance(Rgb a, Rgb b) {
  int sum = 0;
  for (std::size_t c = 0; c < a.size(); ++c) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum;
}

class GifEncoder final : public Encoder {
 public:
  explicit GifEncoder(const std::string& path) : file_(path) {}

  // Browsers slow down delays under two hundredths. Three takes every second frame at 60 a second,
  // which moves more evenly than five frames of each six.
  Timing timing() const override { return {100, 3}; }

  void add(const Image& picture, int ticks) override {
    const bool is_first = gif_ == nullptr;
    if (is_first) begin(picture);
    find_changes(picture, is_first);
    Quantized quantized = quantize(changed_colors_, most_colors);
    const auto unchanged = static_cast<std::uint8_t>(quantized.palette.size());
    fill_indices(quantized, static_cast<std::size_t>(picture.width), is_first);
    std::vector<std::uint8_t> table;
    for (const Rgb& color : quantized.palette)
      table.insert(table.end(), color.begin(), color.end());
    table.resize(table.size() + 3);

    CGIF_FrameConfig frame{};
    frame.pLocalPalette = table.data();
    frame.numLocalPaletteEntries = static_cast<std::uint16_t>(unchanged + 1);
    frame.pImageData = indices_.data();
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | CGIF_FRAME_ATTR_HAS_SET_TRANS;
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.transIndex = unchanged;
    frame.delay = static_cast<std::uint16_t>(ticks);
    write_output(cgif_addframe(gif_.get(), &frame));
  }

  void finish() override { write_output(cgif_close(gif_.release())); }

 private:
  struct Close {
    void operator()(CGIF* gif) const { cgif_close(gif); }
  };

  void begin(const Image& picture) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(picture.width);
    config.height = static_cast<std::uint16_t>(picture.height);
    config.pContext = &output_;
    config.pWriteFn = [](void* output, const std::uint8_t* bytes, std::size_t count) {
      static_cast<std::string*>(output)->append(reinterpret_cast<const char*>(bytes), count);
      return 0;
    };
    gif_.reset(cgif_newgif(&config));
    if (gif_ == nullptr) fail(Fault::state, "the GIF encoder could not start");
  }

  void find_changes(const Image& picture, bool is_first) {
    wanted_.resize(picture.pixels.size() / 4);
    shown_.resize(wanted_.size());
    changed_.clear();
    changed_colors_.clear();
    for (std::size_t at = 0; at < wanted_.size(); ++at) {
      const Rgb color{picture.pixels[at * 4], picture.pixels[at * 4 + 1],
                      picture.pixels[at * 4 + 2]};
      if (color == wanted_[at] && !is_first) continue;
      wanted_[at] = color;
      changed_.push_back(at);
      changed_colors_.push_back(color);
    }
  }

  void fill_indices(const Quantized& quantized, std::size_t width, bool is_first) {
    const bool may_skip = !is_first && quantized.palette.size() == most_colors;
    indices_.assign(wanted_.size(), static_cast<std::uint8_t>(quantized.palette.size()));
    for (std::size_t i = 0; i < changed_.size(); ++i) {
      const std::size_t at = changed_[i];
      // Where colours are only approximate, one that is shown may be about as good as the new one.
      const int error = distance(quantized.palette[quantized.indices[i]], wanted_[at]);
      if (may_skip && distance(shown_[at], wanted_[at]) <= error + unseen_error) continue;
      indices_[at] = quantized.indices[i];
      shown_[at] = quantized.palette[indices_[at]];
      // Long runs compress best, so this one goes on to the row's next change if that looks the
      // same.
      if (i + 1 == changed_.size() || changed_[i + 1] == at + 1) continue;
      if (changed_[i + 1] / width != at / width) continue;
      for (std::size_t next = at + 1; next < changed_[i + 1] && shown_[next] == shown_[at];
           ++next) {
        indices_[next] = indices_[at];
      }
    }
  }

  void write_output(int result) {
    if (result != CGIF_OK) fail(Fault::state, "the GIF encoder failed with code ", result);
    file_.append(output_);
    output_.clear();
  }

  AppendingFile file_;
  // cgif writes here, since an exception must not pass through C.
  std::string output_;
  std::unique_ptr<CGIF, Close> gif_;
  // The last picture as it was given, and as its palettes show it.
  std::vector<Rgb> wanted_;
  std::vector<Rgb> shown_;
  std::vector<std::size_t> changed_;
  std::vector<Rgb> changed_colors_;
  std::vector<std::uint8_t> indices_;
};

}  // namespace

std::unique_ptr<Encoder> make_gif_encoder(const std::string& path) {
  return std::make_unique<GifEncoder>(path);
}

}  // namespace gmr::video
