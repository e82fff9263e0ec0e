// Driving the game, and what the client hears of it. requests.cpp has what the client asks.
#include "devtools/debugger/adapter.hpp"

#include <utility>

#include "base/real_time.hpp"

namespace gmr::debugger {
namespace {

using namespace std::chrono_literals;

// How long the window goes without answering the system.
constexpr auto poll_period = 50ms;
constexpr double seconds_to_leave = 2;

dap::StoppedEvent stopped_for(const char* reason) {
  dap::StoppedEvent event;
  event.reason = reason;
  return event;
}

}  // namespace

Adapter::Adapter(std::shared_ptr<Inbox> inbox)
    : inbox_(std::move(inbox)),
      debuggee_(*this, [this](const std::string& file) { return breakpoints_.lines_of(file); }) {
  add_handlers();
}

bool Adapter::wait_until_configured() {
  while (!is_ending_ && !(conversation_.has_game && conversation_.is_configured)) {
    serve_next(poll_period);
  }
  return !is_ending_;
}

int Adapter::run(Host& host, SessionDef def) {
  host_ = &host;
  report(breakpoints_.set_project(def.engine.project));
  // The timeline's engines replay the past backstage, and one of them may then become the game.
  def.engine.make_tools = [this, make_tools = def.engine.make_tools](Engine& engine) {
    follow_if_live(engine);
    engine.vm().service<Phases>().join("stage changed",
                                       [this, &engine](double /*dt*/) { follow_if_live(engine); });
    return make_tools(engine);
  };
  Session session(host, std::move(def));
  between_frames(session);
  while (session.step()) {
    session.pace();
    between_frames(session);
  }
  return session.finish();
}

void Adapter::finish(int status) {
  if (conversation_.client == nullptr) return;
  flush_output();
  dap::ExitedEvent exited;
  exited.exitCode = status;
  send_event(*conversation_.client, exited);
  send_event(*conversation_.client, dap::TerminatedEvent());
  const double deadline = real_time() + seconds_to_leave;
  while (conversation_.client != nullptr && real_time() < deadline) serve_next(poll_period);
}

void Adapter::follow_if_live(Engine& engine) {
  if (engine.state().backstage || vm_ == &engine.vm()) return;
  vm_ = &engine.vm();
  debuggee_.follow(*vm_);
  inbox_->set_waker([vm = vm_] { vm->request_interrupt(); });
  attach_if_ready();
}

void Adapter::vm_closing() {
  inbox_->set_waker(nullptr);
  vm_ = nullptr;
}

void Adapter::attach_if_ready() {
  const Conversation& it = conversation_;
  if (!it.has_game || it.only_runs || is_ending_) return;
  if (!it.is_configured && (it.pause_reason == nullptr || vm_ == nullptr)) return;
  debuggee_.attach();
  if (it.pause_reason != nullptr) debuggee_.step(debugging::StepKind::pause);
}

void Adapter::between_frames(Session& session) {
  serve_all();
  debuggee_.forget_error();
  if (conversation_.pause_reason == nullptr) {
    if (session.engine().error()) debuggee_.cancel_step();
  } else if (conversation_.frames_since_pause++ > 0 && !is_ending_ && vm_ != nullptr) {
    // A whole frame has run none of the game's code.
    debugging::Stop stop(debuggee_);
    hold(stop, stopped_for(conversation_.pause_reason));
  }
  if (is_ending_) end_game();
  if (std::exchange(has_held_, false)) session.skip_time();
}

void Adapter::interrupted() {
  is_interrupting_ = true;
  serve_all();
  is_interrupting_ = false;
}

void Adapter::loaded(const std::string& file) { report(breakpoints_.script_loaded(file)); }

// The game goes backstage too, while the timeline is open.
bool Adapter::is_backstage() const { return vm_->service<RunState>().backstage; }

void Adapter::arrived(const debugging::Arrival& arrival) {
  if (is_backstage()) return;
  debugging::Stop stop(debuggee_);
  dap::array<dap::integer> hits;
  for (Breakpoint* breakpoint : breakpoints_.at(arrival.file, arrival.line)) {
    if (triggers(*breakpoint, stop, arrival)) hits.emplace_back(breakpoint->id);
  }
  // A condition's Ruby may have used up the interrupt that a message asked for.
  if (hits.empty() && !arrival.ends_step) return inbox_->wake_if_waiting();
  const char* step_reason =
      conversation_.pause_reason != nullptr ? conversation_.pause_reason : "step";
  dap::StoppedEvent event = stopped_for(hits.empty() ? step_reason : "breakpoint");
  if (!hits.empty()) event.hitBreakpointIds = hits;
  hold(stop, event);
}

bool Adapter::triggers(Breakpoint& breakpoint, debugging::Stop& stop,
                       const debugging::Arrival& arrival) {
  const Breakpoint::Request& request = breakpoint.request;
  const auto say = [&](const std::string& words) {
    flush_output();
    send_output(*conversation_.client, "console", words + "\n");
  };
  try {
    if (!request.condition.empty() && !stop.is_true(0, request.condition)) return false;
  } catch (const Error& error) {
    // The condition may be about the block's variables, which this visit of the line is outside of.
    const std::string_view message = error.what();
    const bool is_unknown_name =
        message.starts_with("NameError") || message.starts_with("NoMethod");
    if (arrival.line_has_block && is_unknown_name) return false;
    say(text("The condition at ", arrival.file, ":", arrival.line, " failed. ", message));
    return true;
  }
  if (!breakpoint.count_hit()) return false;
  if (!request.log_message.empty()) say(stop.interpolate(0, request.log_message));
  return request.log_message.empty();
}

void Adapter::raised(bool uncaught) {
  if (is_backstage()) return;
  if (!conversation_.stops_at_all_errors && !(uncaught && conversation_.stops_at_uncaught_errors)) {
    return;
  }
  debugging::Stop stop(debuggee_);
  error_is_uncaught_ = uncaught;
  dap::StoppedEvent event = stopped_for("exception");
  if (const auto error = stop.error()) {
    event.text = text(error->class_name, ": ", error->message.substr(0, 1000));
  }
  hold(stop, event);
}

void Adapter::hold(debugging::Stop& stop, dap::StoppedEvent event) {
  debuggee_.cancel_step();
  conversation_.pause_reason = nullptr;
  flush_output();
  event.threadId = the_thread;
  event.allThreadsStopped = true;
  send_event(*conversation_.client, event);

  has_held_ = true;
  for (stop_ = &stop; stop_ != nullptr;) {
    serve_next(poll_period);
    host_->window.pump([] {});
    if (host_->window.is_closing()) end_game();
  }
  inbox_->wake_if_waiting();
}

void Adapter::end_game() {
  is_ending_ = true;
  stop_ = nullptr;
  debuggee_.detach();
  if (vm_ == nullptr) return;
  vm_->service<RunState>().quit_requested = true;
  // The frame that is under way may be one that never ends.
  vm_->service<Watchdog>().set_limit(seconds_to_leave);
}

void Adapter::let_client_go(bool ends_game) {
  // A launched game has no other client to wait for.
  if (launch && conversation_.client != nullptr) conversation_.client->mute();
  if (ends_game || (launch && host_ == nullptr)) end_game();
  stop_ = nullptr;
  debuggee_.detach();
  breakpoints_.clear();
  put_off_.clear();
  conversation_ = {};
}

void Adapter::serve_all() {
  while (serve_next(0ms)) {
  }
}

bool Adapter::serve_next(std::chrono::milliseconds patience) {
  std::optional<Message> message;
  if (is_interrupting_ || put_off_.empty()) {
    message = inbox_->take(patience);
  } else {
    message = std::move(put_off_.front());
    put_off_.pop_front();
  }
  if (message) serve(*message);
  return message.has_value();
}

void Adapter::serve(const Message& message) {
  if (message.kind == Message::Kind::closed) {
    // An editor that has died cannot end the game that it launched.
    const bool was_only_client = launch && (conversation_.client != nullptr || host_ == nullptr);
    if (message.client == conversation_.client || was_only_client) let_client_go(was_only_client);
    return;
  }
  Reply reply{*message.client};
  try {
    if (message.kind == Message::Kind::damaged) fail(Fault::argument, message.text);
    const JsonDocument document(message.text);
    const JsonValue request = document.root();
    reply.request_number = request.member("seq").integer();
    reply.command = request.member("command").string().substr(0, 100);
    if (request.member("type").string() != "request") {
      fail(Fault::argument, "a message must be an object whose type is \"request\"");
    }
    const auto handler = handlers_.find(reply.command);
    if (handler == handlers_.end()) {
      fail(Fault::argument, "the request \"", reply.command, "\" is not supported");
    }
    if (conversation_.client == nullptr) conversation_.client = message.client;
    if (conversation_.client != message.client) {
      fail(Fault::state, "another debugger is attached to this game");
    }
    if (is_interrupting_ && reply.command == "evaluate") return put_off_.push_back(message);
    handler->second(request.member("arguments"), reply);
  } catch (const std::exception& error) {
    reply.fail(error.what());
  }
}

void Adapter::report(const std::vector<Breakpoint>& changed) {
  for (const Breakpoint& breakpoint : changed) {
    dap::BreakpointEvent event;
    event.reason = "changed";
    event.breakpoint = to_dap(breakpoint);
    send_event(*conversation_.client, event);
  }
}

dap::Breakpoint Adapter::to_dap(const Breakpoint& breakpoint) const {
  dap::Breakpoint shown;
  shown.id = breakpoint.id;
  shown.verified = breakpoint.line != 0;
  shown.line =
      (shown.verified ? breakpoint.line : breakpoint.request.line) + conversation_.line_offset;
  if (!shown.verified) shown.message = breakpoint.problem;
  return shown;
}

}  // namespace gmr::debugger
