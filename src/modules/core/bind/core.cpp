#include "modules/core/bind/core.hpp"
#include "base/clock.hpp"
#include "base/log.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

void unknown(const std::string& what, const std::string& given,
             const std::vector<std::string_view>& names) {
  fail_unknown(what, given, names);
}

std::optional<std::string_view> nearest_name(std::string_view given,
                                             const std::vector<std::string_view>& names) {
  const std::string_view name = nearest(given, names);
  return name.empty() ? std::nullopt : std::optional(name);
}

// Standard error is written a line at a time.
void write_error(Log& log, std::string_view words) {
  if (words.ends_with('\n')) words.remove_suffix(1);
  log.warn(words);
}

void show(Log& log, std::string_view words, std::optional<bool> warning) {
  log.show(words, warning.value_or(false));
}

}  // namespace

std::unique_ptr<Subsystem> bind_core(Vm& vm) {
  RClass* time = mrb_class_get(vm.mrb(), "Time");
  Module(vm, "").constant("Time", time);
  Module(vm, time)
      .function<&Clock::delta>("delta")
      .function<&Clock::unscaled_delta>("unscaled_delta")
      .function<&Clock::fixed_progress>("fixed_progress")
      .function<&Clock::elapsed>("elapsed")
      .function<&Clock::fps>("fps")
      .function<&Clock::frame>("frame")
      .function<&Clock::set_target_fps>("set_target_fps")
      .property<&Clock::scale, &Clock::set_scale>("scale")
      .property<&Clock::max_delta, &Clock::set_max_delta>("max_delta")
      .property<&Clock::fixed_step, &Clock::set_fixed_step>("fixed_step");

  Module(vm, "Internal")
      .function<&Log::print>("write")
      .function<&write_error>("write_error")
      .function<&show>("write_to_console")
      .function<&Log::warn_once>("warn_once")
      .function<&unknown>("__unknown")
      .function<&nearest_name>("__nearest");

  bind_maths(vm);
  bind_running(vm);
  bind_wall_clock(vm);
  return nullptr;
}

}  // namespace gmr::bindings
