#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "modules/input/input_state.hpp"

namespace gmr {

// The controls that work one action.
struct Controls {
  std::vector<Key> keys;
  std::vector<MouseButton> mouse_buttons;
  std::vector<PadButton> pad_buttons;
  std::optional<int> pad;  // any, if there is none
};

// Named actions, and the stack of contexts that decides which of them answer.
class Actions {
 public:
  // Any number that stands for the name of an action or a context.
  using Name = std::uint32_t;

  struct Context {
    Name name = 0;
    bool blocks_global = false;
    const void* scene = nullptr;  // that holds it, if one does
    bool resting = false;         // keeps its place for a covered scene, and is passed over
  };

  struct Mapping {
    std::optional<Name> context;
    Controls controls;
  };

  explicit Actions(const InputState& input) : input_(input) {}

  // Replaces the action's controls in one context, or its global ones.
  void map(Name action, std::optional<Name> context, Controls controls);
  // An action that has lost its controls is still known, and never answers.
  void unmap(Name action);
  void unmap_all();
  bool knows(Name action) const { return mappings_.contains(action); }
  std::vector<Name> names() const;
  std::span<const Mapping> mappings(Name action) const { return mappings_.at(action); }
  bool answers(const Mapping& mapping) const;

  // Both take in the global controls and those of the top context. The action must be known.
  Button state(Name action) const;
  // From 0 to 1. Only sticks and triggers give what is between.
  double strength(Name action) const;
  // Pressed, or held until it is due again, as a key repeats.
  bool repeated(Name action) const {
    return state(action).pressed || memories_.at(action).repeated;
  }

  // A frame calls these in this order. An on-screen control drives an action, and holds it from
  // half strength.
  void begin_frame();
  void drive(Name action, double strength);
  void count_repeats(double real_seconds);

  void push(Context context);
  void pop();
  // Leaves one context on the stack, or none.
  void replace_all(std::optional<Context> context);
  // Gives a scene its one entry on the stack, or none. Contexts that were pushed over it are still
  // over it when the scene has been covered and runs again.
  void set_scene_context(const void* scene, std::optional<Name> name, bool runs);
  std::optional<Name> top() const;
  bool on_stack(Name name) const;

 private:
  // What an action remembers from frame to frame.
  struct Memory {
    Button driven;
    double driven_strength = 0;
    double until_repeat = 0;
    bool repeated = false;
  };

  // Null if there is none.
  const Context* top_entry() const;
  bool global_blocked() const { return top_entry() != nullptr && top_entry()->blocks_global; }
  // Call before the top of the stack changes.
  void leave_top();

  const InputState& input_;
  std::map<Name, std::vector<Mapping>> mappings_;
  std::map<Name, Memory> memories_;
  std::vector<Context> stack_;
  // The frames in which the top context and the global actions last began to answer. That frame's
  // presses and releases came before then.
  std::int64_t context_since_ = -1;
  std::int64_t global_since_ = -1;
};

}  // namespace gmr
