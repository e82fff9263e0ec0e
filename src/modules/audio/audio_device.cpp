#include "modules/audio/audio_device.hpp"

#include <miniaudio.h>

#include <atomic>

#ifndef __EMSCRIPTEN__
#include <chrono>
#include <condition_variable>
#include <thread>
#endif
#ifdef __linux__
#include <dlfcn.h>
#endif

namespace gmr::audio {
namespace {

// How long a device may keep us waiting. The count of frames keeps one long frame from ending that.
constexpr double patience_seconds = 0.5;
constexpr int patience_frames = 15;

#ifdef __linux__

// With no sound card, ALSA fills standard error with complaints.
void prepare_system() {
  using Handler = void (*)(const char*, int, const char*, int, const char*, ...);
  struct Quiet {
    static void ignore(const char*, int, const char*, int, const char*, ...) {}
  };
  void* alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NODELETE);
  if (alsa == nullptr) return;
  if (void* set_handler = dlsym(alsa, "snd_lib_error_set_handler")) {
    reinterpret_cast<int (*)(Handler)>(set_handler)(Quiet::ignore);
  }
  dlclose(alsa);
}

#else

void prepare_system() {}

#endif

}  // namespace

class AudioDevice::Device {
 public:
#ifdef __EMSCRIPTEN__
  // The page starts it, once the player has done something.
  static constexpr bool starts_by_itself = false;

  explicit Device(Mixer& mixer) : mixer_(mixer) { open(); }
  ~Device() { close(); }
#else
  static constexpr bool starts_by_itself = true;

  // Opening can take a good part of a second. Windows wants the same thread to close the device.
  // In between, that thread decodes the music, which therefore plays on through a long frame.
  explicit Device(Mixer& mixer) : mixer_(mixer) {
    thread_ = std::thread([this] {
      open();
      std::unique_lock lock(mutex_);
      constexpr std::chrono::milliseconds decode_interval{10};
      while (!failed_ && !closing_) {
        lock.unlock();
        mixer_.decode_ahead();
        lock.lock();
        wake_.wait_for(lock, decode_interval, [this] { return closing_; });
      }
      lock.unlock();
      close();
    });
  }
  ~Device() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }
#endif

  bool failed() const { return failed_; }
  // Whether it has asked for sound since the last call.
  bool take_heard() { return heard_.exchange(false); }

 private:
  void open() {
    prepare_system();
    ma_device_config config = ma_device_config_init(ma_device_type_playback);
    config.playback.format = ma_format_f32;
    config.playback.channels = 2;
    config.sampleRate = output_rate;
    config.pUserData = this;
    config.dataCallback = [](ma_device* device, void* out, const void*, ma_uint32 frames) {
      auto& self = *static_cast<Device*>(device->pUserData);
#ifdef __EMSCRIPTEN__
      self.mixer_.decode_ahead();  // a page has one thread
#endif
      self.mixer_.mix({static_cast<float*>(out), std::size_t{frames} * 2});
      self.heard_ = true;
    };
    is_open_ = ma_device_init(nullptr, &config, &device_) == MA_SUCCESS;
    failed_ = !is_open_ || ma_device_start(&device_) != MA_SUCCESS;
  }

  void close() {
    if (is_open_) ma_device_uninit(&device_);
  }

  Mixer& mixer_;
  ma_device device_{};
  bool is_open_ = false;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> heard_ = false;
#ifndef __EMSCRIPTEN__
  std::mutex mutex_;
  std::condition_variable wake_;
  bool closing_ = false;
  std::thread thread_;
#endif
};

AudioDevice::AudioDevice(Mixer& mixer) : mixer_(mixer) {}

AudioDevice::~AudioDevice() = default;

void AudioDevice::open() {
  if (device_) return;
  device_ = std::make_unique<Device>(mixer_);
  silent_ = !Device::starts_by_itself;  // Waiting for it lets the first sound be heard whole.
}

void AudioDevice::close() {
  device_.reset();
  silent_ = true;
}

bool AudioDevice::step(double seconds) {
  if (device_ && device_->take_heard()) {
    unheard_seconds_ = 0;
    unheard_frames_ = 0;
    silent_ = false;
    return true;
  }
  unheard_seconds_ += seconds;
  if (!silent_) {
    ++unheard_frames_;
    silent_ = device_->failed() ||
              (unheard_frames_ > patience_frames && unheard_seconds_ > patience_seconds);
  }
  return !silent_;
}

}  // namespace gmr::audio
