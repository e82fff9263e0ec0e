#pragma once

#include <map>

#include "engine/project.hpp"
#include "modules/input/control.hpp"
#include "script/vm.hpp"

namespace gmr::monkey {

// What a game has lately asked Input about, outside its actions.
class Polls {
 public:
  // The calls that name no control.
  enum class Other : std::uint8_t { any_key, pointer, wheel, sticks };

  // Wraps Input's methods, which then answer and fail as before. It must outlive the VM.
  void watch(ruby::Vm& vm);
  // Forgets what has not been asked about for a few seconds.
  void next_frame();

  // Each has the frame in which it was last asked about.
  const std::map<Control, std::int64_t>& controls() const { return controls_; }
  bool has(Other other) const { return others_.contains(other); }

 private:
  template <std::size_t Index>
  static mrb_value wrapper(mrb_state* mrb, mrb_value self);
  void note(mrb_state* mrb, std::variant<Device, Other> subject);

  std::vector<mrb_func_t> originals_;
  std::map<Control, std::int64_t> controls_;
  std::map<Other, std::int64_t> others_;
  std::int64_t frame_ = 0;
};

// The keys that the scripts spell as `:name` or `KEY_NAME`. A game that reads Input.key_pressed
// most likely compares it with these.
std::vector<Key> keys_in_scripts(const Project& project);

}  // namespace gmr::monkey
