// Pipes raw pictures to an ffmpeg process, whose own errors go to our standard error.

#include <SDL3/SDL.h>

#include <optional>

#include "base/error.hpp"
#include "devtools/video/encoder.hpp"
#include "files/fs_path.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#endif

namespace gmr::video {
namespace {

constexpr int frames_per_second = 60;

// SDL's pipes do not block, and polling one that holds a small part of a picture would be slow.
void make_blocking(SDL_IOStream* pipe) {
  const SDL_PropertiesID properties = SDL_GetIOProperties(pipe);
#ifdef _WIN32
  DWORD mode = PIPE_WAIT;
  SetNamedPipeHandleState(
      SDL_GetPointerProperty(properties, SDL_PROP_IOSTREAM_WINDOWS_HANDLE_POINTER, nullptr), &mode,
      nullptr, nullptr);
#else
  const auto file = static_cast<int>(
      SDL_GetNumberProperty(properties, SDL_PROP_IOSTREAM_FILE_DESCRIPTOR_NUMBER, -1));
  fcntl(file, F_SETFL, fcntl(file, F_GETFL) & ~O_NONBLOCK);
#endif
}

class Ffmpeg {
 public:
  explicit Ffmpeg(std::vector<const char*> arguments) {
    arguments.insert(arguments.begin(), "ffmpeg");
    arguments.push_back(nullptr);
    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER,
                           static_cast<void*>(arguments.data()));
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER,
                          SDL_PROCESS_STDIO_NULL);
    process_ = SDL_CreateProcessWithProperties(properties);
    SDL_DestroyProperties(properties);
    if (process_ == nullptr) {
      fail(Fault::file,
           "this format needs ffmpeg, and there is none on PATH; install it, or name a .gif");
    }
    make_blocking(SDL_GetProcessInput(process_));
  }
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg() {
    wait();
    SDL_DestroyProcess(process_);
  }

  // Says whether it is still reading.
  bool write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
      const std::size_t written =
          SDL_WriteIO(SDL_GetProcessInput(process_), bytes.data(), bytes.size());
      if (written == 0) return false;
      bytes = bytes.subspan(written);
    }
    return true;
  }

  // Ends its input, and returns its exit status.
  int wait() {
    if (!status_) {
      SDL_CloseIO(SDL_GetProcessInput(process_));
      SDL_WaitProcess(process_, true, &status_.emplace(-1));
    }
    return *status_;
  }

 private:
  SDL_Process* process_;
  std::optional<int> status_;
};

class FfmpegEncoder final : public Encoder {
 public:
  explicit FfmpegEncoder(std::string path) : path_(std::move(path)) {
    // The real run waits for the first picture's size, which is late to hear that there is none.
    check(Ffmpeg({"-version"}).wait());
  }

  Timing timing() const override { return {frames_per_second, 1}; }

  void add(const Image& picture, int ticks) override {
    if (!ffmpeg_) begin(picture);
    for (int tick = 0; tick < ticks; ++tick) {
      if (ffmpeg_->write(picture.pixels)) continue;
      const int status = ffmpeg_->wait();
      SDL_CleanupTLS();  // SDL has kept the failed write's message for this thread, which now ends
      check(status);
      fail(Fault::file, "ffmpeg stopped reading before the end");
    }
  }

  void finish() override { check(ffmpeg_->wait()); }

 private:
  static void check(int status) {
    if (status != 0) fail(Fault::file, "ffmpeg failed with status ", status);
  }

  void begin(const Image& picture) {
    std::error_code reported_by_ffmpeg;
    std::filesystem::create_directories(to_path(path_).parent_path(), reported_by_ffmpeg);
    const std::string size = text(picture.width, "x", picture.height);
    const std::string rate = text(frames_per_second);
    // The prefix keeps a name from being read as an option or an address.
    const std::string output = "file:" + path_;
    // Most players take only yuv420p, and that needs even sides.
    ffmpeg_.emplace(std::vector{"-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format",
                                "rgb0", "-video_size", size.c_str(), "-framerate", rate.c_str(),
                                "-i", "pipe:0", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt",
                                "yuv420p", output.c_str()});
  }

  std::string path_;
  std::optional<Ffmpeg> ffmpeg_;
};

}  // namespace

std::unique_ptr<Encoder> make_ffmpeg_encoder(const std::string& path) {
  return std::make_unique<FfmpegEncoder>(path);
}

}  // namespace gmr::video
