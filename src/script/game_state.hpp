#pragma once

#include <string>
#include <vector>

#include "script/vm.hpp"

namespace gmr::ruby {

// What a game's own Ruby holds: the variables of the main object, of the game's classes and of its
// objects, its globals, and its constants that are containers. A walk of it runs no Ruby, and goes
// in the same order on every platform, whatever the collector and the JIT have done.
class GameState {
 public:
  struct Found {
    mrb_value value;
    // The place in the walk of what holds it, or -1.
    int holder = -1;
    // The variable that has it, or else its index in its holder.
    mrb_sym name = 0;
    int index = 0;
  };

  // Make it before the game's scripts run. What is there by then is the engine's.
  explicit GameState(Vm& vm);

  // Goes breadth first, to about `most` values, of which at most `widest` are from one container.
  // The items of the Array `roots` come first. Objects of the engine's classes are not entered.
  std::vector<Found> walk(mrb_value roots, std::size_t most, std::size_t widest) const;
  // Such as "@enemies[2].transform".
  std::string path_to(const std::vector<Found>& walk, int place) const;

  // Removes all of it, and the variables of the engine's modules, so that the engine's Ruby and a
  // game can be loaded again.
  void erase();

 private:
  Vm& vm_;
  // Sorted. They are constants of Object, and globals.
  std::vector<mrb_sym> engines_names_;
};

// Adds up values, alike on every platform.
class Checksum {
 public:
  void add(std::uint64_t word);
  void add(double number);
  void add(std::string_view bytes);
  // A number, a Symbol, the start of a String, the size of a container, or else only its truth.
  void add(mrb_state* mrb, mrb_value value);
  std::uint32_t value() const { return static_cast<std::uint32_t>(sum_ >> 32); }

 private:
  std::uint64_t sum_ = 0;
};

}  // namespace gmr::ruby
