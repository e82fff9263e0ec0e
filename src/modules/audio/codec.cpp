#include "modules/audio/codec.hpp"

#include <miniaudio.h>
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <utility>
#include <vector>

#include "files/pack.hpp"

namespace gmr::audio {
namespace {

constexpr std::int64_t max_held_size = 8 << 20;

FileBytes& bytes_at(void* address) { return *static_cast<FileBytes*>(address); }
int seek_in(void* bytes, ogg_int64_t distance, int whence) {
  return bytes_at(bytes).seek(distance, whence) ? 0 : -1;
}

// WAV, MP3 and FLAC. miniaudio's own reader of memory is unfit: it seeks wrongly in an MP3, and
// frees twice when it refuses a WAV.
class MiniaudioCodec final : public Codec {
 public:
  MiniaudioCodec(FileBytes& bytes, ma_encoding_format format) {
    ma_decoder_config config = ma_decoder_config_init(ma_format_s16, 2, 0);
    config.encodingFormat = format;
    config.seekPointCount = 256;  // With these, a seek in an MP3 does not decode all before it.
    is_open = ma_decoder_init(on_read, on_seek, &bytes, &config, &decoder_) == MA_SUCCESS;
  }
  ~MiniaudioCodec() override {
    if (is_open) ma_decoder_uninit(&decoder_);
  }

  std::int64_t rate() override { return decoder_.outputSampleRate; }
  std::int64_t stated_length() override {
    ma_uint64 length = 0;
    ma_decoder_get_length_in_pcm_frames(&decoder_, &length);
    return static_cast<std::int64_t>(length);
  }
  std::size_t read(std::span<Frame> frames) override {
    ma_uint64 done = 0;
    ma_decoder_read_pcm_frames(&decoder_, frames.data(), frames.size(), &done);
    return static_cast<std::size_t>(done);
  }
  bool seek(std::int64_t frame) override {
    return ma_decoder_seek_to_pcm_frame(&decoder_, frame) == MA_SUCCESS;
  }

  bool is_open = false;

 private:
  static ma_result on_read(ma_decoder* decoder, void* out, std::size_t size, std::size_t* done) {
    *done = bytes_at(decoder->pUserData).read(out, size);
    return *done == 0 && size > 0 ? MA_AT_END : MA_SUCCESS;
  }
  static ma_result on_seek(ma_decoder* decoder, ma_int64 distance, ma_seek_origin origin) {
    const int whence = origin == ma_seek_origin_start     ? SEEK_SET
                       : origin == ma_seek_origin_current ? SEEK_CUR
                                                          : SEEK_END;
    return bytes_at(decoder->pUserData).seek(distance, whence) ? MA_SUCCESS : MA_BAD_SEEK;
  }

  ma_decoder decoder_{};
};

class VorbisCodec final : public Codec {
 public:
  explicit VorbisCodec(FileBytes& bytes) {
    const ov_callbacks callbacks{
        [](void* out, std::size_t /*one*/, std::size_t size, void* from) {
          errno = 0;  // vorbisfile looks here to tell an error from the end
          return bytes_at(from).read(out, size);
        },
        seek_in, nullptr, [](void* from) { return static_cast<long>(bytes_at(from).offset()); }};
    is_open = ov_open_callbacks(&bytes, &file_, nullptr, 0, callbacks) == 0;
  }
  ~VorbisCodec() override {
    if (channels_ != 0) ma_channel_converter_uninit(&to_stereo_, nullptr);
    if (is_open) ov_clear(&file_);
  }

  std::int64_t rate() override { return ov_info(&file_, 0)->rate; }
  // Of files that were joined end to end, those from the first change of rate on are left out.
  std::int64_t stated_length() override {
    std::uint64_t length = 0;
    for (int link = 0; link < ov_streams(&file_) && ov_info(&file_, link)->rate == rate(); ++link) {
      length += static_cast<std::uint64_t>(ov_pcm_total(&file_, link));
    }
    return static_cast<std::int64_t>(length);
  }
  std::size_t read(std::span<Frame> frames) override {
    float** planes = nullptr;
    int link = 0;
    long count = OV_HOLE;
    const auto most = static_cast<int>(std::min<std::size_t>(frames.size(), 1024));
    while (count == OV_HOLE) count = ov_read_float(&file_, &planes, most, &link);
    if (count <= 0 || !convert_from(ov_info(&file_, link)->channels)) return 0;

    const auto size = static_cast<std::size_t>(count);
    interleaved_.resize(size * channels_);
    for (std::size_t i = 0; i < interleaved_.size(); ++i) {
      interleaved_[i] = to_sample(planes[i % channels_][i / channels_]);
    }
    ma_channel_converter_process_pcm_frames(&to_stereo_, frames.data(), interleaved_.data(), size);
    return size;
  }
  bool seek(std::int64_t frame) override { return ov_pcm_seek(&file_, frame) == 0; }

  bool is_open = false;

 private:
  bool convert_from(ma_uint32 channels) {
    if (channels == channels_) return true;
    if (std::exchange(channels_, 0) != 0) ma_channel_converter_uninit(&to_stereo_, nullptr);
    if (channels > MA_MAX_CHANNELS) return false;
    std::array<ma_channel, MA_MAX_CHANNELS> map{};
    ma_channel_map_init_standard(ma_standard_channel_map_vorbis, map.data(), map.size(), channels);
    const ma_channel_converter_config config = ma_channel_converter_config_init(
        ma_format_s16, channels, map.data(), 2, nullptr, ma_channel_mix_mode_default);
    if (ma_channel_converter_init(&config, nullptr, &to_stereo_) != MA_SUCCESS) return false;
    channels_ = channels;
    return true;
  }

  OggVorbis_File file_{};
  ma_channel_converter to_stereo_{};
  ma_uint32 channels_ = 0;  // that `to_stereo_` is set up for
  std::vector<std::int16_t> interleaved_;
};

class OpusCodec final : public Codec {
 public:
  explicit OpusCodec(FileBytes& bytes) {
    const OpusFileCallbacks callbacks{
        [](void* from, unsigned char* out, int size) {
          return static_cast<int>(bytes_at(from).read(out, static_cast<std::size_t>(size)));
        },
        [](void* from, opus_int64 distance, int whence) { return seek_in(from, distance, whence); },
        [](void* from) -> opus_int64 { return bytes_at(from).offset(); }, nullptr};
    file_ = op_open_callbacks(&bytes, &callbacks, nullptr, 0, nullptr);
    is_open = file_ != nullptr;
    if (is_open) op_set_dither_enabled(file_, 0);
  }
  ~OpusCodec() override { op_free(file_); }

  std::int64_t rate() override { return 48'000; }
  std::int64_t stated_length() override { return op_pcm_total(file_, -1); }
  std::size_t read(std::span<Frame> frames) override {
    auto* out = reinterpret_cast<opus_int16*>(frames.data());
    int count = OP_HOLE;
    const auto most = static_cast<int>(std::min<std::size_t>(frames.size(), 1 << 16));
    while (count == OP_HOLE) count = op_read_stereo(file_, out, 2 * most);
    return static_cast<std::size_t>(std::max(count, 0));
  }
  bool seek(std::int64_t frame) override { return op_pcm_seek(file_, frame) == 0; }

  bool is_open = false;

 private:
  OggOpusFile* file_ = nullptr;
};

template <class T, class... Arguments>
std::unique_ptr<Codec> open_as(FileBytes& bytes, Arguments... arguments) {
  auto codec = std::make_unique<T>(bytes, arguments...);
  if (!codec->is_open) return nullptr;
  return codec;
}

}  // namespace

std::int16_t to_sample(double level) {
  if (std::isnan(level)) return 0;
  return static_cast<std::int16_t>(std::lrint(std::clamp(level * 32768, -32768.0, 32767.0)));
}

FileBytes::FileBytes(const Files& files, const std::string& path) {
  const std::optional<Extent> extent = extent_of(files.locate(Root::assets, path));
  if (extent && extent->size > max_held_size) {
    file_ = open_file(extent->file);
    start_ = extent->start;
    size_ = extent->size;
    seek(0, SEEK_SET);
    return;
  }
  bytes_ = files.read(Root::assets, path);
  size_ = std::ssize(bytes_);
}

std::size_t FileBytes::read(void* out, std::size_t size) {
  size = static_cast<std::size_t>(std::min<std::uint64_t>(size, size_ - offset_));
  const std::size_t done =
      file_ ? std::fread(out, 1, size, file_.get())
            : bytes_.copy(static_cast<char*>(out), size, static_cast<std::size_t>(offset_));
  offset_ += static_cast<std::int64_t>(done);
  return done;
}

bool FileBytes::seek(std::int64_t distance, int whence) {
  const std::int64_t from = whence == SEEK_CUR ? offset_ : whence == SEEK_END ? size_ : 0;
  if (distance < -from || distance > size_ - from) return false;
  offset_ = from + distance;
  return !file_ || std::fseek(file_.get(), static_cast<long>(start_ + offset_), SEEK_SET) == 0;
}

std::unique_ptr<Codec> open_wav(FileBytes& bytes) {
  return open_as<MiniaudioCodec>(bytes, ma_encoding_format_wav);
}
std::unique_ptr<Codec> open_flac(FileBytes& bytes) {
  return open_as<MiniaudioCodec>(bytes, ma_encoding_format_flac);
}
std::unique_ptr<Codec> open_vorbis(FileBytes& bytes) { return open_as<VorbisCodec>(bytes); }
std::unique_ptr<Codec> open_opus(FileBytes& bytes) { return open_as<OpusCodec>(bytes); }
std::unique_ptr<Codec> open_unmarked(FileBytes& bytes) {
  return open_as<MiniaudioCodec>(bytes, ma_encoding_format_unknown);
}

}  // namespace gmr::audio
