#include "devtools/debugger/debugger.hpp"

#include "devtools/debugger/adapter.hpp"
#include "devtools/debugger/standard_streams.hpp"

namespace gmr::debugger {

int serve_on_standard_streams(const Launcher& launcher) {
  constexpr int wrong_call = 2;
  const auto inbox = std::make_shared<Inbox>();
  StandardStreams streams(*inbox);
  std::function<int()> play;
  Adapter adapter(inbox);
  adapter.flush_output = [&] { streams.flush(); };
  adapter.launch = [&](std::vector<std::string> arguments) {
    play = launcher(std::move(arguments),
                    [&](Host& host, SessionDef def) { return adapter.run(host, std::move(def)); });
  };

  int status = 0;
  try {
    if (adapter.wait_until_configured()) status = play();
  } catch (const Error& error) {
    Log().warn(text("gmr: ", error.what()));
    status = wrong_call;
  }
  adapter.finish(status);
  return status;
}

int run_attachable(Host& host, SessionDef def, std::shared_ptr<Inbox> inbox, bool waits) {
  Adapter adapter(std::move(inbox));
  const bool runs = !waits || adapter.wait_until_configured();
  const int status = runs ? adapter.run(host, std::move(def)) : 0;
  adapter.finish(status);
  return status;
}

}  // namespace gmr::debugger
