#include "backends/gl/gl_thread.hpp"

#include <utility>

namespace gmr {

GlThread::~GlThread() {
  if (!thread_.joinable()) return;
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return job_ == nullptr; });
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
  if (lent_) surface_.make_current(true);
}

bool GlThread::lend() {
  if (!lent_ && !refused_) {
    if (!thread_.joinable()) thread_ = std::thread([this] { work(); });
    lent_ = true;
    if (surface_.make_current(false)) {
      start([this] { return surface_.make_current(true); });
    } else {
      refused_ = true;
    }
  }
  wait();
  if (refused_) claim();
  return lent_;
}

void GlThread::start(std::function<bool()> job) {
  post([this, job = std::move(job)] {
    if (!job()) refused_ = true;
  });
}

void GlThread::claim() {
  if (!lent_) return;
  post([this] { surface_.make_current(false); });
  wait();
  lent_ = false;
  surface_.make_current(true);
}

void GlThread::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return job_ == nullptr; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void GlThread::post(std::function<void()> job) {
  wait();
  {
    const std::lock_guard lock(mutex_);
    job_ = std::move(job);
  }
  changed_.notify_all();
}

void GlThread::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return job_ != nullptr || stopping_; });
    if (stopping_) {
      surface_.make_current(false);
      return;
    }
    lock.unlock();
    std::exception_ptr failure;
    try {
      job_();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    job_ = nullptr;
    changed_.notify_all();
  }
}

}  // namespace gmr
