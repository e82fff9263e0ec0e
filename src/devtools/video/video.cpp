#include "devtools/video/video.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "devtools/video/encoder.hpp"
#include "files/fs_path.hpp"
#include "files/image_edits.hpp"

namespace gmr {
namespace {

using video::Encoder;

// A stop in a debugger, or a machine's sleep, should not fill the video.
constexpr double longest_frame_seconds = 5;
// Long enough to see the error screen before a GIF loops.
constexpr double error_seconds = 2;

std::unique_ptr<Encoder> encoder_for(const std::string& path) {
  std::string ending = from_path(to_path(path).extension());
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (ending.size() < 2) fail(Fault::argument, "its name needs an ending, such as .gif or .mp4");
  return ending == ".gif" ? video::make_gif_encoder(path) : video::make_ffmpeg_encoder(path);
}

// Scales a picture to fit, between black bars.
Image letterboxed(const Image& picture, Size size) {
  const double scale = std::min(size.vec().x / picture.width, size.vec().y / picture.height);
  const auto side = [&](int pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels * scale)));
  };
  const Image scaled = resized(picture, side(picture.width), side(picture.height));
  Image result = filled_image(size.width, size.height, black);
  const std::ptrdiff_t left = (size.width - scaled.width) / 2;
  const std::ptrdiff_t top = (size.height - scaled.height) / 2;
  for (std::ptrdiff_t y = 0; y < scaled.height; ++y) {
    std::copy_n(scaled.pixels.begin() + y * scaled.width * 4, scaled.width * 4,
                result.pixels.begin() + ((top + y) * size.width + left) * 4);
  }
  return result;
}

}  // namespace

// It holds each picture until the next is taken, since only then is its length known.
class Video::Recorder {
 public:
  explicit Recorder(std::string path)
      : path_(std::move(path)), encoder_(encoder_for(path_)), timing_(encoder_->timing()) {}

  void add_frame(Renderer& renderer, double seconds, bool is_last, bool shows_error) {
    seconds = std::min(seconds, longest_frame_seconds);
    if (held_) now_ += seconds;
    end_ = now_ + (shows_error ? error_seconds : seconds);
    const bool is_due = !held_ || ticks_until(now_) >= timing_.fewest_ticks;
    if (!is_due && !is_last) return;
    attempt([&] {
      // A last frame that comes too soon takes the place of the one before.
      if (held_ && is_due) encode_held(ticks_until(now_));
      held_ = renderer.read_window();
      if (!size_) size_ = {held_->width, held_->height};
    });
  }

  bool finish() {
    attempt([&] {
      if (!held_) fail(Fault::state, "the game drew no frame");
      encode_held(std::max(ticks_until(end_), timing_.fewest_ticks));
      encoding_.get();
      encoder_->finish();
    });
    return !failed_;
  }

 private:
  // From the start of the held picture. Rounding moments and not lengths keeps errors from adding
  // up.
  int ticks_until(double moment) const {
    return static_cast<int>(std::llround(moment * timing_.ticks_per_second) - ticks_written_);
  }

  // One picture is encoded on another thread while the game goes on to the next.
  void encode_held(int ticks) {
    if (encoding_.valid()) encoding_.get();
    ticks_written_ += ticks;
    encoding_ = std::async(std::launch::async, [&encoder = *encoder_, size = *size_, ticks,
                                                picture = std::move(*held_)] {
      if (Size{picture.width, picture.height} == size) return encoder.add(picture, ticks);
      encoder.add(letterboxed(picture, size), ticks);
    });
  }

  void attempt(FunctionRef<void()> body) {
    if (failed_) return;
    try {
      body();
    } catch (const Error& error) {
      failed_ = true;
      Log().warn(text("gmr: --video ", path_, ": ", error.what()));
    }
  }

  std::string path_;
  std::unique_ptr<Encoder> encoder_;
  Encoder::Timing timing_;
  std::future<void> encoding_;  // after the encoder, since it waits as it is destroyed
  std::optional<Size> size_;    // that of the first picture
  std::optional<Image> held_;
  // In seconds: when the latest frame appeared, and when the video ends if it is the last.
  double now_ = 0;
  double end_ = 0;
  std::int64_t ticks_written_ = 0;
  bool failed_ = false;
};

Video::Video(const std::string& path, SessionDef& def) {
  if (path.empty()) return;
  try {
    recorder_ = std::make_unique<Recorder>(path);
  } catch (const Error& error) {
    fail(error.fault(), "--video ", path, ": ", error.what());
  }
  def.before_present = [this](Session& session, double seconds, bool is_last) {
    recorder_->add_frame(session.renderer(), seconds, is_last,
                         session.engine().error().has_value());
  };
}

Video::~Video() = default;

bool Video::finish() { return recorder_ == nullptr || recorder_->finish(); }

}  // namespace gmr
