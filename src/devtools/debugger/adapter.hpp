#pragma once

#include "devtools/debugger/breakpoints.hpp"
#include "devtools/debugger/protocol.hpp"
#include "engine/session.hpp"
#include "script/debugging/stop.hpp"

namespace gmr::debugger {

// Stands between a client and the game. It all runs on the main thread, which looks at the inbox
// between frames, while the game is stopped, and when a message interrupts the VM.
class Adapter final : debugging::Debuggee::Listener {
 public:
  explicit Adapter(std::shared_ptr<Inbox> inbox);

  // Set if the client is to launch the game, and not attach to it. It is given the arguments of
  // `gmr run`, and may throw.
  std::function<void(std::vector<std::string>)> launch;
  // Makes sure that the client has what the game has printed.
  std::function<void()> flush_output = [] {};

  // Returns false if the client has asked for the end instead.
  bool wait_until_configured();
  int run(Host& host, SessionDef def);
  // Tells the client that the game is over, and gives it a moment to leave.
  void finish(int status);

 private:
  static constexpr int the_thread = 1;

  // What ends when a client leaves.
  struct Conversation {
    std::shared_ptr<Client> client;
    // What to add to the number of a line or a column, for this client.
    int line_offset = 0;
    int column_offset = 0;
    bool has_game = false;
    bool is_configured = false;
    bool only_runs = false;
    bool stops_at_all_errors = false;
    bool stops_at_uncaught_errors = true;
    // The reason to give when the pause that is under way takes hold.
    const char* pause_reason = nullptr;
    int frames_since_pause = 0;
  };
  using Handler = std::function<void(JsonValue, const Reply&)>;

  // adapter.cpp
  void interrupted() override;
  void loaded(const std::string& file) override;
  void arrived(const debugging::Arrival& arrival) override;
  void raised(bool uncaught) override;
  void vm_closing() override;
  void follow_if_live(Engine& engine);
  bool is_backstage() const;
  void between_frames(Session& session);
  void attach_if_ready();
  bool triggers(Breakpoint& breakpoint, debugging::Stop& stop, const debugging::Arrival& arrival);
  void hold(debugging::Stop& stop, dap::StoppedEvent event);
  void end_game();
  void let_client_go(bool ends_game);
  void serve_all();
  bool serve_next(std::chrono::milliseconds patience);
  void serve(const Message& message);
  void report(const std::vector<Breakpoint>& changed);
  dap::Breakpoint to_dap(const Breakpoint& breakpoint) const;

  // requests.cpp
  void add_handlers();
  template <class Request, class Handle>
  void on(Handle handle);
  void initialize(JsonValue arguments, const Reply& reply);
  void start(JsonValue arguments, const Reply& reply);
  void disconnect(JsonValue arguments, const Reply& reply);
  void resume(std::optional<debugging::StepKind> step);
  debugging::Stop& stop() const;
  std::size_t frame_index(std::int64_t id) const;
  dap::SetBreakpointsResponse set_breakpoints(const dap::SetBreakpointsRequest& request);
  dap::StackTraceResponse stack_trace(const dap::StackTraceRequest& request);
  dap::ScopesResponse scopes(const dap::ScopesRequest& request);
  dap::VariablesResponse variables(const dap::VariablesRequest& request);
  dap::EvaluateResponse evaluate(const dap::EvaluateRequest& request);
  dap::ExceptionInfoResponse exception_info();

  std::shared_ptr<Inbox> inbox_;
  std::map<std::string, Handler, std::less<>> handlers_;
  Conversation conversation_;
  Breakpoints breakpoints_;
  debugging::Debuggee debuggee_;
  Host* host_ = nullptr;
  // That of the engine which the player sees.
  ruby::Vm* vm_ = nullptr;
  // Set while the client has been told that the game is stopped.
  debugging::Stop* stop_ = nullptr;
  bool error_is_uncaught_ = false;
  // An interrupt may come in the middle of anything, so evaluations wait for the end of the frame.
  bool is_interrupting_ = false;
  std::deque<Message> put_off_;
  // Whether this frame has taken time that is not the game's.
  bool has_held_ = false;
  bool is_ending_ = false;
};

}  // namespace gmr::debugger
