#include "devtools/debugger/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "base/utf8.hpp"
#include "devtools/debugger/protocol.hpp"

namespace gmr::debugger {
namespace {

// Follows what is to be flushed through a pipe. No text has these bytes.
constexpr std::string_view flush_mark = "\xFF\xC0";

#ifdef _WIN32
void prepare_streams() {
  for (const int descriptor : {0, 1}) _setmode(descriptor, _O_BINARY);
}
int make_pipe(int* ends) { return _pipe(ends, 1 << 16, _O_BINARY); }
#else
void prepare_streams() { std::signal(SIGPIPE, SIG_IGN); }
int make_pipe(int* ends) { return pipe(ends); }
#endif

bool read_more(int descriptor, std::string& out) {
  char buffer[16384];
  while (true) {
    const auto count = read(descriptor, buffer, sizeof buffer);
    if (count > 0) out.append(buffer, count);
    if (count >= 0 || errno != EINTR) return count > 0;
  }
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return;
    if (count > 0) bytes.remove_prefix(count);
  }
}

// Leaves out a last character, or mark, of which the rest may be still to come.
std::size_t whole_length(std::string_view bytes) {
  std::size_t last = bytes.size();
  while (last > 0 && bytes.size() - last < 3 && is_continuation_byte(bytes[last - 1])) --last;
  const bool is_cut = last > 0 && !is_utf8(bytes.substr(last - 1));
  return is_cut ? last - 1 : bytes.size();
}

}  // namespace

StandardStreams::StandardStreams(Inbox& inbox) {
  prepare_streams();
  client_ = inbox.read_from({[](std::string& out) { return read_more(0, out); },
                             [out = dup(1)](std::string_view bytes) { write_all(out, bytes); }});
  std::array<int[2], 2> pipes;
  for (auto& ends : pipes) {
    if (make_pipe(ends) != 0) fail(Fault::file, "no pipe could be made for the game's output");
  }
  for (std::size_t i = 0; i < captures_.size(); ++i) {
    Capture& capture = captures_[i];
    capture.original = dup(capture.descriptor);
    dup2(pipes[i][1], capture.descriptor);
    close(pipes[i][1]);
    capture.thread = std::thread(&StandardStreams::forward, this, std::ref(capture), pipes[i][0]);
  }
}

StandardStreams::~StandardStreams() {
  flush();
  for (Capture& capture : captures_) {
    dup2(capture.original, capture.descriptor);
    close(capture.original);
    capture.thread.join();
  }
}

void StandardStreams::forward(Capture& capture, int pipe) {
  const auto send = [&](std::string& bytes, std::size_t count) {
    if (count > 0) send_output(*client_, capture.category, {bytes.data(), count});
    bytes.erase(0, count);
  };
  for (std::string bytes; read_more(pipe, bytes);) {
    for (std::size_t mark = 0; (mark = bytes.find(flush_mark)) != bytes.npos;) {
      send(bytes, mark);
      bytes.erase(0, flush_mark.size());
      const std::lock_guard guard(lock_);
      capture.is_flushing = false;
      flushed_.notify_one();
    }
    send(bytes, whole_length(bytes));
  }
  close(pipe);
}

void StandardStreams::flush() {
  std::fflush(stdout);
  std::fflush(stderr);
  for (Capture& capture : captures_) {
    std::unique_lock guard(lock_);
    capture.is_flushing = true;
    guard.unlock();
    write_all(capture.descriptor, flush_mark);
    guard.lock();
    flushed_.wait(guard, [&] { return !capture.is_flushing; });
  }
}

}  // namespace gmr::debugger
