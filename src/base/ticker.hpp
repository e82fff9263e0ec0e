#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace gmr {

// Calls a function again and again on a thread of its own, until it is destroyed. The function
// returns the seconds to wait before the next call. The web has no threads, so it never ticks
// there.
class Ticker {
 public:
  explicit Ticker([[maybe_unused]] std::function<double()> tick) {
#ifndef __EMSCRIPTEN__
    thread_ = std::thread([this, tick = std::move(tick)] {
      for (bool stop = false; !stop;) {
        const std::chrono::duration<double> pause(tick());
        std::unique_lock lock(mutex_);
        stop = wake_.wait_for(lock, pause, [this] { return stopping_; });
      }
    });
#endif
  }
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;

  ~Ticker() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace gmr
