#pragma once

#include <set>
#include <unordered_map>

#include "lifetime/running_list.hpp"
#include "modules/input/actions.hpp"
#include "script/convert.hpp"

namespace gmr::bindings {

// What an action has to do for a callback to run.
enum class Trigger : std::uint8_t { pressed, released, held };

struct InputCallback;
// The callbacks that have not ended, by their numbers.
using CallbackIndex = std::unordered_map<std::int64_t, InputCallback*>;

// A block that Input.on runs. Its Ruby object is the id, so that a game can store and persist it
// like any other running thing. A plain Integer could not tell a reload that it was stored.
struct InputCallback final : Running {
  InputCallback(CallbackIndex& index, std::int64_t id, ruby::Symbol on_action, Trigger on_trigger,
                const ScriptValue& to_run)
      : number(id), action(on_action), trigger(on_trigger), block(to_run), index_(index) {
    index_.emplace(number, this);
  }
  ~InputCallback() override { index_.erase(number); }

  void trace(Tracer& tracer) const override {
    Running::trace(tracer);
    tracer.mark(block);
  }

  std::int64_t number;
  ruby::Symbol action;
  Trigger trigger;
  ScriptValue block;
  bool due = false;  // as this frame's callbacks began

 private:
  void on_end() override { index_.erase(number); }

  CallbackIndex& index_;
};

// The service behind actions, contexts and callbacks.
struct ActionService {
  Actions actions;
  RunningList<InputCallback> callbacks;
  std::set<Actions::Name> defined_contexts;
  CallbackIndex callback_index;
  std::int64_t callbacks_made = 0;
};

// The name of an action that has been mapped.
struct Action {
  Actions::Name name = 0;
};

// The keyboard, mouse, touch screen and gamepads.
void bind_raw_input(ruby::Vm& vm);
void bind_actions(ruby::Vm& vm);
void bind_input_contexts(ruby::Vm& vm);
// Rebinding, labels and the on-screen controls, whose rules are written in Ruby.
void bind_player_controls(ruby::Vm& vm);

void run_input_callbacks(ruby::Vm& vm, ActionService& service);

// The text of each name, for messages.
std::vector<std::string> spell(ruby::Vm& vm, std::span<const Actions::Name> names);

}  // namespace gmr::bindings

template <>
struct gmr::ruby::Convert<gmr::bindings::Action> {
  static bindings::Action from(mrb_state* mrb, mrb_value value);
};
