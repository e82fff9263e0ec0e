// cppdap's messages, read from and written as the engine's JSON.
#pragma once

#include <dap/protocol.h>
#include <dap/serialization.h>

#include "devtools/debugger/inbox.hpp"
#include "files/json_document.hpp"

namespace gmr::debugger {

// Throws an Error that names the argument which is missing or of the wrong kind.
void read_arguments(JsonValue arguments, const dap::TypeInfo& type, void* request);

// Answers one request. What is not UTF-8 in any of these is sent as replacement characters.
struct Reply {
  void succeed(const dap::TypeInfo& type, const void* response) const;
  void fail(std::string_view message) const;

  Client& client;
  std::int64_t request_number = 0;
  std::string command;
};

void send_event(Client& client, const dap::TypeInfo& type, const void* event);
template <class Event>
void send_event(Client& client, const Event& event) {
  send_event(client, *dap::TypeOf<Event>::type(), &event);
}
// The category is "stdout", "stderr" or "console".
void send_output(Client& client, const char* category, std::string_view words);

}  // namespace gmr::debugger
