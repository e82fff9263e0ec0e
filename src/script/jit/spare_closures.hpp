// An inlined block needs a Proc and an environment while it makes a real call, though nothing but
// its frames will ever refer to them. Those are used again, and leave the collector no garbage.
#pragma once

#include <mruby.h>
#include <mruby/proc.h>

#include <array>

#include "script/heap.hpp"

namespace gmr::jit {

// It keeps nothing alive, and so forgets its spares whenever the collector sweeps.
class SpareClosures {
 public:
  SpareClosures(mrb_state* mrb, const ruby::Heap& heap) : mrb_(mrb), heap_(heap) {}

  // As mrb_closure_new in the frame `home`. Null if there is no spare.
  RProc* take(mrb_callinfo& home, const mrb_irep* irep);
  void give_back(RProc* block);
  // For a frame that is ending, whether or not it has made an environment.
  void give_back_environment(mrb_callinfo& frame);

 private:
  template <class Object>
  struct Stack {
    void push(Object* object) {
      if (size < objects.size()) objects[size++] = object;
    }

    std::array<Object*, 128> objects{};
    std::size_t size = 0;
  };

  void forget_swept();
  REnv* take_environment(mrb_callinfo& home);

  mrb_state* mrb_;
  const ruby::Heap& heap_;
  std::uint64_t sweeps_ = 0;
  Stack<RProc> procs_;
  Stack<REnv> environments_;
};

}  // namespace gmr::jit
