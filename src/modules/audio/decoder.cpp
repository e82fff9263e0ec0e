#include "modules/audio/decoder.hpp"

#include <miniaudio.h>

#include <array>

#include "base/error.hpp"
#include "files/disk.hpp"
#include "modules/audio/ogg.hpp"

namespace gmr::audio {
namespace {

constexpr int max_rate = 384'000;
constexpr std::int64_t max_frames = std::int64_t{1} << 30;
// A larger file stays on the disk, and is read as it plays.
constexpr long max_held_size = 8 << 20;
// With these, a seek in an MP3 does not decode all that comes before.
constexpr ma_uint32 seek_points = 256;

ma_encoding_format format_of(std::FILE* file) {
  std::array<char, 4> start{};
  const std::string_view mark(start.data(), std::fread(start.data(), 1, start.size(), file));
  if (mark == "RIFF") return ma_encoding_format_wav;
  if (mark == "fLaC") return ma_encoding_format_flac;
  if (mark == "OggS") return ma_encoding_format_vorbis;
  return ma_encoding_format_unknown;  // An MP3 has no sure mark.
}

long size_of(std::FILE* file) {
  std::fseek(file, 0, SEEK_END);
  const long size = std::ftell(file);
  std::rewind(file);
  return size;
}

}  // namespace

struct Decoder::Source {
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() {
    if (ready) ma_decoder_uninit(&decoder);
  }

  std::int64_t read(std::span<Frame> frames) {
    ma_uint64 done = 0;
    ma_decoder_read_pcm_frames(&decoder, frames.data(), frames.size(), &done);
    return static_cast<std::int64_t>(done);
  }
  bool seek(std::int64_t frame) {
    return ma_decoder_seek_to_pcm_frame(&decoder, frame) == MA_SUCCESS;
  }

  static ma_result on_read(ma_decoder* decoder, void* out, std::size_t size, std::size_t* done) {
    Source& self = *static_cast<Source*>(decoder->pUserData);
    *done = self.file ? std::fread(out, 1, size, self.file.get())
                      : self.bytes.copy(static_cast<char*>(out), size, self.offset);
    self.offset += *done;
    return *done == 0 && size > 0 ? MA_AT_END : MA_SUCCESS;
  }

  static ma_result on_seek(ma_decoder* decoder, ma_int64 distance, ma_seek_origin origin) {
    Source& self = *static_cast<Source*>(decoder->pUserData);
    if (origin == ma_seek_origin_current) distance += self.offset;
    if (origin == ma_seek_origin_end) distance += self.size;
    if (distance < 0 || distance > self.size) return MA_BAD_SEEK;
    self.offset = static_cast<std::size_t>(distance);
    const bool failed =
        self.file && std::fseek(self.file.get(), static_cast<long>(distance), SEEK_SET);
    return failed ? MA_BAD_SEEK : MA_SUCCESS;
  }

  OpenFile file;  // null when `bytes` holds it all
  std::string bytes;
  std::int64_t size = 0;
  std::size_t offset = 0;
  ma_decoder decoder{};
  bool ready = false;
};

Decoder::Decoder(const Files& files, const std::string& path)
    : source_(std::make_unique<Source>()) {
  const auto refuse = [&](const auto&... reason) {
    fail(Fault::file, "cannot load the sound \"", path, "\": ", reason...);
  };
  const std::string place = files.locate(Root::assets, path);
  OpenFile file = open_file(place);
  ma_decoder_config config = ma_decoder_config_init(ma_format_s16, 2, 0);
  config.encodingFormat = format_of(file.get());
  config.seekPointCount = seek_points;
  const bool is_ogg = config.encodingFormat == ma_encoding_format_vorbis;

  Source& source = *source_;
  source.size = size_of(file.get());
  if (is_ogg || source.size <= max_held_size) {
    source.bytes = read_file(place);
    source.size = std::ssize(source.bytes);
  } else {
    source.file = std::move(file);
  }
  if (is_ogg && !is_whole_ogg(source.bytes)) refuse("the file is damaged or cut short");

  // Only miniaudio's reader of memory can measure an Ogg. For the rest it is unfit: it seeks
  // wrongly in an MP3, and frees twice when it refuses a WAV.
  const ma_result result =
      is_ogg ? ma_decoder_init_memory(source.bytes.data(), source.bytes.size(), &config,
                                      &source.decoder)
             : ma_decoder_init(Source::on_read, Source::on_seek, &source, &config, &source.decoder);
  source.ready = result == MA_SUCCESS;
  if (!source.ready) refuse("the file is damaged, or is not WAV, Ogg Vorbis, MP3 or FLAC");

  const ma_uint32 rate = source.decoder.outputSampleRate;
  if (rate < 1 || rate > max_rate) {
    refuse("its sample rate of ", rate, " is outside the limits, 1 to ", max_rate);
  }
  rate_ = static_cast<int>(rate);
  length_ = measure(config.encodingFormat == ma_encoding_format_unknown);
  if (length_ > max_frames) refuse("it is over the limit of ", max_frames, " frames");
  if (length_ == 0) refuse("the file holds no sound, or is cut short");
}

Decoder::Decoder(Decoder&& other) noexcept = default;
Decoder& Decoder::operator=(Decoder&& other) noexcept = default;
Decoder::~Decoder() = default;

// A header may promise more than the file has, or give no length at all. An MP3 has none, and
// so its length is `counted` from the file already.
std::int64_t Decoder::measure(bool counted) {
  ma_uint64 promised = 0;
  ma_decoder_get_length_in_pcm_frames(&source_->decoder, &promised);
  std::vector<Frame> scratch(4096);
  if (promised > 0 && promised <= max_frames) {
    const auto length = static_cast<std::int64_t>(promised);
    if (counted) return length;
    if (source_->seek(length - 1) && source_->read({scratch.data(), 1}) == 1) return length;
    source_->seek(0);
  }
  std::int64_t length = 0;
  while (length <= max_frames) {
    const std::int64_t more = source_->read(scratch);
    if (more == 0) break;
    length += more;
  }
  return length;
}

void Decoder::read(std::int64_t first, std::span<Frame> frames) {
  if (first == cursor_ || source_->seek(first)) source_->read(frames);
  cursor_ = first + std::ssize(frames);
}

}  // namespace gmr::audio
