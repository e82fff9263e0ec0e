#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/function_ref.hpp"
#include "files/json_writer.hpp"

namespace gmr::debugger {

// A socket, or a pair of pipes.
struct Stream {
  // Waits for bytes and appends them. Returns false once no more will come.
  std::function<bool(std::string&)> receive;
  std::function<void(std::string_view)> send;
};

// An editor that is connected. Any thread may send to it.
class Client {
 public:
  explicit Client(std::function<void(std::string_view)> send) : send_(std::move(send)) {}

  // `write_members` adds what the message has besides its number and type.
  void send(std::string_view type, FunctionRef<void(JsonWriter&)> write_members);
  // Nothing is sent from now on.
  void mute() { muted_ = true; }

 private:
  std::function<void(std::string_view)> send_;
  std::mutex lock_;
  std::int64_t sent_ = 0;
  std::atomic<bool> muted_ = false;
};

struct Message {
  enum class Kind : std::uint8_t { json, damaged, closed };

  std::shared_ptr<Client> client;
  Kind kind = Kind::json;
  // The JSON, or what was wrong.
  std::string text;
};

// What clients have sent, waiting for the main thread.
class Inbox : public std::enable_shared_from_this<Inbox> {
 public:
  static constexpr std::size_t longest_message = std::size_t{16} << 20;

  // Reads the stream on a thread of its own, which nothing waits for. Any thread may call this.
  std::shared_ptr<Client> read_from(Stream stream);

  std::optional<Message> take(std::chrono::milliseconds patience);
  // `wake` is called, on any thread, whenever a message is waiting. It may be null.
  void set_waker(std::function<void()> wake);
  void wake_if_waiting();

 private:
  void read(const Stream& stream, const std::shared_ptr<Client>& client);
  void put(Message message);

  std::mutex lock_;
  std::condition_variable has_message_;
  std::deque<Message> messages_;
  std::function<void()> wake_;
};

}  // namespace gmr::debugger
