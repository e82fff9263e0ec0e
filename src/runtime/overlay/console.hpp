#pragma once

#include "core/input/input_event.hpp"
#include "ruby/vm.hpp"

// The native side of the console, which is lib/gmr/console.rb. Each call may raise.
namespace gmr::console {

void bind(ruby::Vm& vm);
// Offers an event to the console, and says whether the game must not see it.
bool takes(ruby::Vm& vm, const InputEvent& event);
void draw(ruby::Vm& vm);

}  // namespace gmr::console
