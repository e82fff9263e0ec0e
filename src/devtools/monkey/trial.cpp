#include "devtools/monkey/trial.hpp"

#include <utility>

#include "base/real_time.hpp"
#include "devtools/monkey/play.hpp"
#include "devtools/tools.hpp"
#include "modules/input/input_script.hpp"

namespace gmr::monkey {

Trial::Trial(Host& host, EngineDef def, FunctionRef<void(ruby::Vm&)> prepare) {
  // Loading may take as long as under `gmr run`.
  const double limit = def.frame_time_limit;
  const double loading_limit = def.frame_time_limit = std::max(limit, Watchdog::default_limit);
  def.project.data_folder = data_.path();
  add_developer_tools(def);
  host.window.reset();
  def.surroundings = &surroundings_;
  surroundings_.readings.on = true;
  surroundings_.readings.on_reading = [this](const Reading& reading, bool /*replayed*/) {
    readings_ += InputRecorder::reading(std::max<std::int64_t>(frames_, 1), reading);
    return true;
  };
  surroundings_.begin_frame({}, false);
  engine_.emplace(host, std::move(def));
  if (error()) return;
  vm().service<Log>().capture = &output_;
  prepare(vm());
  engine_->start();
  auto& watchdog = vm().service<Watchdog>();
  if (watchdog.limit() == loading_limit || watchdog.limit() == 0) watchdog.set_limit(limit);
}

void Trial::step(std::span<const InputEvent> events) {
  // The start of the game is part of frame 1.
  if (++frames_ > 1) surroundings_.begin_frame({}, false);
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
