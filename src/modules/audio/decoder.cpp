#include "modules/audio/decoder.hpp"

#include <array>

#include "base/error.hpp"

namespace gmr::audio {
namespace {

constexpr std::int64_t max_frames = std::int64_t{1} << 30;

struct Format {
  std::string_view name;
  std::string_view start;
  // Somewhere in the first bytes. An Ogg begins with the headers of all of its streams.
  std::string_view mark;
  std::unique_ptr<Codec> (*open)(FileBytes& bytes) = nullptr;
};

// Those that cannot be opened are here so that the message can name them.
constexpr auto formats = std::to_array<Format>({
    {"WAV", "RIFF", "", open_wav},
    {"FLAC", "fLaC", "", open_flac},
    {"Ogg Vorbis", "OggS", "\001vorbis", open_vorbis},
    {"Ogg Opus", "OggS", "OpusHead", open_opus},
    {"Ogg FLAC", "OggS", "\177FLAC", open_flac},
    {"Ogg Speex", "OggS", "Speex   "},
    {"Ogg Theora video", "OggS", "\200theora"},
    {"an Ogg that is damaged or has an unknown codec", "OggS", ""},
    {"WebM or Matroska", "\x1a\x45\xdf\xa3", ""},
    {"WMA", "\x30\x26\xb2\x75", ""},
    {"MIDI", "MThd", ""},
    {"a tracker's module", "Extended Module:", ""},
    {"a tracker's module", "IMPM", ""},
});
constexpr Format mp4{"MP4 or M4A (AAC)"};

const Format* format_of(FileBytes& bytes) {
  std::array<char, 1024> buffer{};
  const std::string_view head(buffer.data(), bytes.read(buffer.data(), buffer.size()));
  bytes.seek(0, SEEK_SET);
  for (const Format& format : formats) {
    if (head.starts_with(format.start) && head.find(format.mark) != head.npos) return &format;
  }
  return head.find("ftyp") == 4 ? &mp4 : nullptr;
}

}  // namespace

Decoder::Decoder(const Files& files, const std::string& path) : bytes_(files, path) {
  const auto refuse = [&](const auto&... reason) {
    fail(Fault::file, "cannot load the sound \"", path, "\": ", reason...);
  };
  constexpr std::string_view known = "WAV, Ogg Vorbis, Ogg Opus, MP3 or FLAC";
  const Format* format = format_of(bytes_);
  if (format != nullptr && format->open == nullptr) {
    refuse("it is ", format->name, "; save it as ", known);
  }
  codec_ = format != nullptr ? format->open(bytes_) : open_unmarked(bytes_);
  if (!codec_ && format != nullptr) {
    refuse("the ", format->name, " file is damaged or cut short, or is of a rare kind");
  }
  if (!codec_) refuse("the file is damaged, or is not ", known);

  const std::int64_t rate = codec_->rate();
  if (rate < 1 || rate > max_sample_rate) {
    refuse("its sample rate of ", rate, " is outside the limits, 1 to ", max_sample_rate);
  }
  rate_ = static_cast<int>(rate);
  length_ = measure(format == nullptr);
  if (length_ > max_frames) refuse("it is over the limit of ", max_frames, " frames");
  if (length_ == 0) refuse("the file holds no sound, or is cut short");
}

// A header may promise more than the file has, or give no length at all. An MP3 has none, and
// so its length is `counted` from the file already.
std::int64_t Decoder::measure(bool counted) {
  const std::int64_t stated = codec_->stated_length();
  std::vector<Frame> scratch(4096);
  if (stated > 0 && stated <= max_frames) {
    if (counted) return stated;
    if (codec_->seek(stated - 1) && codec_->read({scratch.data(), 1}) == 1) return stated;
    codec_->seek(0);
  }
  std::int64_t length = 0;
  while (length <= max_frames) {
    const std::size_t more = codec_->read(scratch);
    if (more == 0) break;
    length += static_cast<std::int64_t>(more);
  }
  return length;
}

void Decoder::read(std::int64_t first, std::span<Frame> frames) {
  const bool in_place = first == cursor_ || codec_->seek(first);
  cursor_ = first + std::ssize(frames);
  while (in_place && !frames.empty()) {
    const std::size_t done = codec_->read(frames);
    if (done == 0) break;
    frames = frames.subspan(done);
  }
}

}  // namespace gmr::audio
