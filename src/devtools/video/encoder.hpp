#pragma once

#include <memory>
#include <string>

#include "files/image.hpp"

namespace gmr::video {

// Writes pictures of one size to a file. Every failure is an Error.
class Encoder {
 public:
  // The file counts time in whole ticks, and shows each picture for at least `fewest_ticks`.
  struct Timing {
    int ticks_per_second = 0;
    int fewest_ticks = 0;
  };

  virtual ~Encoder() = default;
  virtual Timing timing() const = 0;
  virtual void add(const Image& picture, int ticks) = 0;
  // Call once, after at least one picture.
  virtual void finish() = 0;
};

std::unique_ptr<Encoder> make_gif_encoder(const std::string& path);
// ffmpeg chooses the format by the path's ending. Throws if there is no ffmpeg on PATH.
std::unique_ptr<Encoder> make_ffmpeg_encoder(const std::string& path);

}  // namespace gmr::video
