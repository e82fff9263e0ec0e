// The calls that are under way, through every Fiber that is waiting for the running one.
#pragma once

#include <mruby.h>
#include <mruby/proc.h>

#include <string>
#include <vector>

namespace gmr::debugging {

// It goes by an index, because a stack moves when it grows.
struct Frame {
  mrb_context* context = nullptr;
  std::ptrdiff_t index = 0;

  mrb_callinfo& call() const { return context->cibase[index]; }
  const mrb_irep& irep() const { return *call().proc->body.irep; }
  int line(mrb_state* mrb) const;
  // "Player#update", "block in init" or "top level".
  std::string name(mrb_state* mrb) const;
  // Its variables, which are made an object if no block has needed that yet.
  REnv* env(mrb_state* mrb) const;
};

// Both are innermost first. The first has every frame that runs bytecode.
std::vector<Frame> ruby_frames(mrb_state* mrb);
std::vector<Frame> games_frames(mrb_state* mrb);

// Keeps objects alive, out of the game's sight.
class Roots {
 public:
  explicit Roots(mrb_state* mrb);
  Roots(const Roots&) = delete;
  Roots& operator=(const Roots&) = delete;
  ~Roots();

  void add(mrb_value value);
  void clear();

 private:
  mrb_state* mrb_;
  mrb_value list_;
};

}  // namespace gmr::debugging
