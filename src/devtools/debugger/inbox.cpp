#include "devtools/debugger/inbox.hpp"

#include <algorithm>
#include <charconv>
#include <thread>

#include "base/error.hpp"

namespace gmr::debugger {
namespace {

constexpr std::string_view length_field = "Content-Length:";
constexpr std::string_view header_end = "\r\n\r\n";
constexpr std::size_t longest_header = 1024;

// The length that a header gives, or nothing if it has a line that is not of the protocol.
std::optional<std::size_t> content_length(std::string_view header) {
  std::optional<std::size_t> length;
  while (!header.empty()) {
    std::string_view line = header.substr(0, header.find("\r\n"));
    header.remove_prefix(std::min(line.size() + 2, header.size()));
    if (line.starts_with("Content-Type:")) continue;
    if (!line.starts_with(length_field)) return std::nullopt;
    line.remove_prefix(std::min(line.find_first_not_of(' ', length_field.size()), line.size()));
    const char* end = line.data() + line.size();
    const auto result = std::from_chars(line.data(), end, length.emplace());
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  }
  return length;
}

}  // namespace

void Client::send(std::string_view type, FunctionRef<void(JsonWriter&)> write_members) {
  if (muted_) return;
  const std::lock_guard guard(lock_);
  JsonWriter json;
  json.begin_object();
  json.key("seq");
  json.integer(sent_ + 1);
  json.key("type");
  json.string(type);
  write_members(json);
  json.end_object();
  ++sent_;
  const std::string content = json.finish();
  send_(text(length_field, " ", content.size(), header_end, content));
}

std::shared_ptr<Client> Inbox::read_from(Stream stream) {
  auto client = std::make_shared<Client>(stream.send);
  std::thread([self = shared_from_this(), stream = std::move(stream), client] {
    self->read(stream, client);
    self->put({client, Message::Kind::closed});
  }).detach();
  return client;
}

void Inbox::read(const Stream& stream, const std::shared_ptr<Client>& client) {
  std::string bytes;
  for (bool is_first = true;; is_first = false) {
    std::size_t end = 0;
    while ((end = bytes.find(header_end)) == bytes.npos && bytes.size() <= longest_header) {
      if (!stream.receive(bytes)) return;
    }
    const std::optional<std::size_t> length =
        end <= longest_header ? content_length({bytes.data(), end}) : std::nullopt;
    if (length && *length <= longest_message) {
      bytes.erase(0, end + header_end.size());
      while (bytes.size() < *length) {
        if (!stream.receive(bytes)) return;
      }
      put({client, Message::Kind::json, bytes.substr(0, *length)});
      bytes.erase(0, *length);
      continue;
    }

    put({client, Message::Kind::damaged,
         length ? text("a message is over the limit of ", longest_message >> 20, " MB")
                : "a message must start with Content-Length and an empty line"});
    // A web page can send HTTP to a local port, with a request of this protocol as its body.
    if (is_first) return;
    bytes.erase(0, 1);
    while ((end = bytes.find(length_field)) == bytes.npos) {
      bytes.erase(0, bytes.size() - std::min(bytes.size(), length_field.size()));
      if (!stream.receive(bytes)) return;
    }
    bytes.erase(0, end);
  }
}

void Inbox::put(Message message) {
  const std::lock_guard guard(lock_);
  messages_.push_back(std::move(message));
  has_message_.notify_one();
  if (wake_) wake_();
}

std::optional<Message> Inbox::take(std::chrono::milliseconds patience) {
  std::unique_lock guard(lock_);
  if (messages_.empty() && patience.count() > 0) has_message_.wait_for(guard, patience);
  if (messages_.empty()) return std::nullopt;
  Message message = std::move(messages_.front());
  messages_.pop_front();
  return message;
}

void Inbox::set_waker(std::function<void()> wake) {
  const std::lock_guard guard(lock_);
  wake_ = std::move(wake);
}

void Inbox::wake_if_waiting() {
  const std::lock_guard guard(lock_);
  if (wake_ && !messages_.empty()) wake_();
}

}  // namespace gmr::debugger
