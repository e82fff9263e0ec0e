#include "devtools/monkey/trial.hpp"

#include <utility>

#include "base/real_time.hpp"
#include "devtools/monkey/play.hpp"
#include "devtools/tools.hpp"

namespace gmr::monkey {

Trial::Trial(Host& host, EngineDef def, FunctionRef<void(ruby::Vm&)> prepare) {
  // Loading may take as long as under `gmr run`.
  const double limit = def.frame_time_limit;
  const double loading_limit = def.frame_time_limit = std::max(limit, Watchdog::default_limit);
  def.project.data_folder = data_.path();
  add_developer_tools(def);
  host.window.reset();
  host.desktop = {};
  engine_.emplace(host, std::move(def));
  if (error()) return;
  vm().service<Log>().capture = &output_;
  prepare(vm());
  engine_->start();
  auto& watchdog = vm().service<Watchdog>();
  if (watchdog.limit() == loading_limit || watchdog.limit() == 0) watchdog.set_limit(limit);
}

void Trial::step(std::span<const InputEvent> events) {
  ++frames_;
  output_.clear();
  const double began = real_time();
  engine_->frame(frame_seconds, events);
  if (error()) return;
  slowest_frame_ = std::max(slowest_frame_, real_time() - began);
  if (!has_quit()) return;
  engine_->quit();
  engine_->close();
  failed_to_quit_ = error().has_value();
}

}  // namespace gmr::monkey
