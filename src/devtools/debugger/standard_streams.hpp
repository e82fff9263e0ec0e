#pragma once

#include <array>
#include <thread>

#include "devtools/debugger/inbox.hpp"

namespace gmr::debugger {

// Gives standard input and output to a client. While it exists, whatever the game or a library
// writes to standard output or error goes to that client as events.
class StandardStreams {
 public:
  explicit StandardStreams(Inbox& inbox);
  StandardStreams(const StandardStreams&) = delete;
  StandardStreams& operator=(const StandardStreams&) = delete;
  ~StandardStreams();

  // Returns once all that was written has been sent.
  void flush();

 private:
  struct Capture {
    int descriptor;
    const char* category;
    int original = -1;
    std::thread thread;
    // Under `lock_`.
    bool is_flushing = false;
  };

  void forward(Capture& capture, int pipe);

  std::shared_ptr<Client> client_;
  std::array<Capture, 2> captures_{{{1, "stdout"}, {2, "stderr"}}};
  std::mutex lock_;
  std::condition_variable flushed_;
};

}  // namespace gmr::debugger
