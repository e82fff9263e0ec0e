#pragma once

#include <string>
#include <unordered_map>

#include "base/function_ref.hpp"
#include "script/debugging/bytecode.hpp"

namespace gmr::debugging {

// The bytecode of a game's scripts, and the traps in it. A trap is an opcode that calls the
// debugger, written over a real one. Code from before a reload is here for as long as it can run.
class Traps {
 public:
  // One file, class body, method or block.
  struct Body {
    std::string file;
    std::vector<mrb_code> original;
    std::uint32_t start = 0;
    std::vector<LineStart> lines;

    // The line that starts at this offset, or 0.
    int line_starting_at(std::uint32_t offset) const;
  };
  // Is given a body, and a function that sets a trap at an offset.
  using Plan = FunctionRef<void(const mrb_irep&, const Body&, FunctionRef<void(std::uint32_t)>)>;

  // Finds the code that is loaded, which takes a full collection.
  explicit Traps(mrb_state* mrb);
  Traps(const Traps&) = delete;
  Traps& operator=(const Traps&) = delete;
  ~Traps();

  // Adds a script that has just been loaded, and drops what nothing else refers to.
  void add_script(const mrb_irep& irep);
  // Null for the engine's Ruby, and for that of `eval` and the console.
  const Body* find(const mrb_irep* irep) const;
  // The instructions of any irep, as they are without traps.
  const mrb_code* instructions(const mrb_irep& irep) const;
  // Replaces all traps.
  void set(Plan plan);

 private:
  void add(const mrb_irep& irep);

  mrb_state* mrb_;
  std::unordered_map<const mrb_irep*, Body> bodies_;
};

}  // namespace gmr::debugging
