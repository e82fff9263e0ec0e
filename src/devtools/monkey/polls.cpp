#include "devtools/monkey/polls.hpp"

#include <set>

#include "modules/input/bind/controls.hpp"
#include "script/binder.hpp"
#include "script/reflection.hpp"

namespace gmr::monkey {
namespace {

using Other = Polls::Other;

constexpr std::int64_t frames_remembered = 180;

struct Method {
  std::string_view name;
  std::variant<Device, Other> asks_about;
};

constexpr auto methods = std::to_array<Method>({
    {"key_down?", Device::keyboard},
    {"key_pressed?", Device::keyboard},
    {"key_released?", Device::keyboard},
    {"key_repeated?", Device::keyboard},
    {"mouse_down?", Device::mouse},
    {"mouse_pressed?", Device::mouse},
    {"mouse_released?", Device::mouse},
    {"clicks", Device::mouse},
    {"world_clicks", Device::mouse},
    {"__touches", Device::mouse},
    {"gamepad_down?", Device::gamepad},
    {"gamepad_pressed?", Device::gamepad},
    {"gamepad_released?", Device::gamepad},
    {"key_pressed", Other::any_key},
    {"mouse_position", Other::pointer},
    {"mouse_x", Other::pointer},
    {"mouse_y", Other::pointer},
    {"mouse_world_position", Other::pointer},
    {"mouse_world_x", Other::pointer},
    {"mouse_world_y", Other::pointer},
    {"mouse_wheel", Other::wheel},
    {"gamepad_axis", Other::sticks},
});

bool is_word_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

}  // namespace

template <std::size_t Index>
mrb_value Polls::wrapper(mrb_state* mrb, mrb_value self) {
  auto& polls = ruby::Vm::of(mrb).service<Polls>();
  const mrb_value result = polls.originals_[Index](mrb, self);
  polls.note(mrb, methods[Index].asks_about);
  return result;
}

void Polls::watch(ruby::Vm& vm) {
  vm.provide(*this);
  RClass* input = vm.module("Input");
  const auto wrap = [&](std::string_view name, mrb_func_t wrapper) {
    RClass* singleton = ruby::class_of(vm.mrb(), ruby::to_ruby(vm.mrb(), input));
    originals_.push_back(ruby::native_method(vm.mrb(), singleton, vm.symbol(name)));
    if (originals_.back() != nullptr) ruby::Module(vm, input).raw_function(name, wrapper);
  };
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (wrap(methods[Index].name, &wrapper<Index>), ...);
  }
  (std::make_index_sequence<methods.size()>());
}

// The method has returned, so its arguments are right.
void Polls::note(mrb_state* mrb, std::variant<Device, Other> subject) {
  const auto note_control = [this](Control control) { controls_[control] = frame_; };
  if (const Other* other = std::get_if<Other>(&subject)) {
    others_[*other] = frame_;
    return;
  }
  const mrb_value named = mrb_get_argc(mrb) > 0 ? mrb_get_argv(mrb)[0] : mrb_nil_value();
  if (mrb_nil_p(named)) return note_control(MouseButton::left);
  switch (std::get<Device>(subject)) {
    case Device::keyboard: return bindings::each_control<Key>(mrb, named, note_control);
    case Device::gamepad: return bindings::each_control<PadButton>(mrb, named, note_control);
    default: return bindings::each_control<MouseButton>(mrb, named, note_control);
  }
}

void Polls::next_frame() {
  ++frame_;
  const auto is_old = [&](const auto& entry) { return entry.second + frames_remembered < frame_; };
  std::erase_if(controls_, is_old);
  std::erase_if(others_, is_old);
}

std::vector<Key> keys_in_scripts(const Project& project) {
  std::set<std::string, std::less<>> words;
  for (const std::string& script : project.script_names()) {
    std::string word;
    for (const char c : project.read_script(script) + "\n") {
      if (is_word_letter(c)) {
        word += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      } else {
        words.insert(word);
        word.clear();
        if (c == ':') word += c;
      }
    }
  }
  std::set<Key> keys;
  for (const std::string_view name : key_names()) {
    for (const std::string_view prefix : {":", "key_", ":key_"}) {
      if (words.contains(text(prefix, name))) keys.insert(key_named(name));
    }
  }
  return {keys.begin(), keys.end()};
}

}  // namespace gmr::monkey
