#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "files/disk.hpp"
#include "files/files.hpp"

// What a Decoder needs of each library.

namespace gmr::audio {

struct Frame {
  std::int16_t left = 0;
  std::int16_t right = 0;
};

// Clips a level to the range from -1 to 1, and scales it to 16 bits.
std::int16_t to_sample(double level);

// A file's bytes. A small file is held in memory, and a large one is read from the disk as it
// plays.
class FileBytes {
 public:
  FileBytes(const Files& files, const std::string& path);

  std::size_t read(void* out, std::size_t size);
  // `whence` is as for fseek. Returns false for a place outside the file.
  bool seek(std::int64_t distance, int whence);
  std::int64_t offset() const { return offset_; }

 private:
  OpenFile file_;  // null when `bytes_` holds it all
  std::string bytes_;
  std::int64_t start_ = 0;  // in `file_`, which may be a pack
  std::int64_t size_ = 0;
  std::int64_t offset_ = 0;
};

// Reads stereo frames from a FileBytes, which outlives it.
class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  virtual std::int64_t rate() = 0;
  // In frames, by the file's own account, or 0 if it gives none.
  virtual std::int64_t stated_length() = 0;
  // Returns how many frames it read, which may be fewer, and is 0 only at the end.
  virtual std::size_t read(std::span<Frame> frames) = 0;
  virtual bool seek(std::int64_t frame) = 0;
};

// Each returns null if the bytes are not of its kind.
std::unique_ptr<Codec> open_wav(FileBytes& bytes);
std::unique_ptr<Codec> open_flac(FileBytes& bytes);
std::unique_ptr<Codec> open_vorbis(FileBytes& bytes);
std::unique_ptr<Codec> open_opus(FileBytes& bytes);
// For a file with no sure mark, such as an MP3.
std::unique_ptr<Codec> open_unmarked(FileBytes& bytes);

}  // namespace gmr::audio
