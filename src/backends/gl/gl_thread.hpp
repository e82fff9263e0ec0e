#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "backends/gl/gl_context.hpp"

namespace gmr {

// Lends the OpenGL context to a second thread, one job at a time. The context stays there until
// the first thread claims it, so a run of jobs moves it only once.
class GlThread {
 public:
  explicit GlThread(GlSurface& surface) : surface_(surface) {}
  GlThread(const GlThread&) = delete;
  GlThread& operator=(const GlThread&) = delete;
  ~GlThread();

  // Moves the context to the second thread. If the driver refuses, now or at any time before, the
  // context is the caller's and this returns false.
  bool lend();
  // Call only after `lend` has succeeded. The job says whether the driver did as it was asked.
  void start(std::function<bool()> job);
  // Both wait for the job, and throw what it threw.
  void wait();
  void claim();

 private:
  void post(std::function<void()> job);
  void work();

  GlSurface& surface_;
  bool lent_ = false;
  std::atomic<bool> refused_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> job_;
  std::exception_ptr failure_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace gmr
