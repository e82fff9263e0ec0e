#include "script/profiler.hpp"

#include <mruby/class.h>
#include <mruby/debug.h>
#include <mruby/proc.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/error.hpp"
#include "base/ticker.hpp"

namespace gmr {
namespace {

constexpr double sample_seconds = 0.001;
constexpr std::size_t most_rows = 25;
constexpr int most_frames = 200;

// "Player#update  game/scripts/player.rb:12"
std::string name_of(mrb_state* mrb, const mrb_callinfo& call) {
  const mrb_irep* code = call.proc->body.irep;
  const char* file = mrb_debug_get_filename(mrb, code, 0);
  const std::string place =
      text(file != nullptr ? file : "", ":", mrb_debug_get_line(mrb, code, 0));
  if (!MRB_PROC_SCOPE_P(call.proc)) return "block  " + place;
  if (call.mid == 0) return "top level  " + place;

  const mrb_value self = call.stack[0];
  const bool on_module = mrb_class_p(self) || mrb_module_p(self);
  const std::string owner =
      ruby::short_name(mrb, on_module ? mrb_class_ptr(self) : mrb_obj_class(mrb, self));
  const std::string prefix = owner == "Object" ? "" : owner + (on_module ? "." : "#");
  return text(prefix, mrb_sym_name(mrb, call.mid), "  ", place);
}

std::string percent(std::int64_t part, std::int64_t whole) {
  const std::int64_t tenths = (part * 1000 + whole / 2) / whole;
  const std::string digits = text(tenths / 10, ".", tenths % 10, "%");
  return std::string(7 - digits.size(), ' ') + digits;
}

}  // namespace

Profiler::Profiler(ruby::Vm& vm) : mrb_(vm.mrb()) {
  vm.poll_in_every_frame();
  vm.on_interrupt([this] { charge_running_method(); });
  ticker_ = std::make_unique<Ticker>([this, &vm] {
    ++due_;
    vm.request_interrupt();
    return sample_seconds;
  });
}

Profiler::~Profiler() = default;

void Profiler::charge_running_method() {
  if (due_ == 0) return;
  const ruby::Arena arena(mrb_);
  std::set<std::string> on_stack;
  int count = 0;
  const mrb_callinfo* call = mrb_->c->ci + 1;
  for (int depth = 0; call != mrb_->c->cibase && depth < most_frames; ++depth) {
    if (!ruby::is_games_code((--call)->proc)) continue;
    const std::string name = name_of(mrb_, *call);
    if (on_stack.empty()) {
      count = due_.exchange(0);
      samples_[name].own += count;
    }
    if (on_stack.insert(name).second) samples_[name].with_callees += count;
  }
}

void Profiler::charge(std::string_view engine_work) {
  if (due_ == 0) return;
  const int count = due_.exchange(0);
  Samples& samples = samples_[text("(engine: ", engine_work, ")")];
  samples.own += count;
  samples.with_callees += count;
}

std::string Profiler::report() const {
  std::vector<std::pair<std::string, Samples>> rows(samples_.begin(), samples_.end());
  std::int64_t total = 0;
  for (const auto& [name, samples] : rows) total += samples.own;
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.second.own > b.second.own; });
  rows.resize(std::min(rows.size(), most_rows));

  std::string out = text("Profile of ", total, " samples\n    own  total");
  for (const auto& [name, samples] : rows) {
    out +=
        text("\n", percent(samples.own, total), percent(samples.with_callees, total), "  ", name);
  }
  return out;
}

}  // namespace gmr
