#include "script/jit/spare_closures.hpp"

#include <mruby/irep.h>

#include <utility>

#include "script/jit/code.hpp"

namespace gmr::jit {
namespace {

REnv* environment_of(const mrb_callinfo& frame) {
  return frame.u.env != nullptr && frame.u.env->tt == MRB_TT_ENV ? frame.u.env : nullptr;
}

}  // namespace

void SpareClosures::forget_swept() {
  if (std::exchange(sweeps_, heap_.sweeps()) != sweeps_) procs_.size = environments_.size = 0;
}

REnv* SpareClosures::take_environment(mrb_callinfo& home) {
  if (environments_.size == 0) return nullptr;
  REnv* environment = environments_.objects[--environments_.size];
  const int block_register = 1 + argument_registers(home.n | home.nk << 4);
  const RProc* body = home.proc;
  environment->flags = body->body.irep->nlocals | block_register << 8;
  environment->c = home.u.target_class;
  environment->stack = home.stack;
  environment->cxt = mrb_->c;
  environment->mid =
      MRB_PROC_ENV_P(body) && body->e.env->cxt == nullptr ? body->e.env->mid : home.mid;
  mrb_write_barrier(mrb_, reinterpret_cast<RBasic*>(environment));
  return home.u.env = environment;
}

RProc* SpareClosures::take(mrb_callinfo& home, const mrb_irep* irep) {
  forget_swept();
  if (procs_.size == 0) return nullptr;
  REnv* environment = environment_of(home);
  if (environment == nullptr) environment = take_environment(home);
  if (environment == nullptr) return nullptr;
  RProc* block = procs_.objects[--procs_.size];
  block->flags = MRB_PROC_ENVSET;
  block->body.irep = irep;
  block->upper = home.proc;
  block->e.env = environment;
  mrb_irep_incref(mrb_, const_cast<mrb_irep*>(irep));
  mrb_write_barrier(mrb_, reinterpret_cast<RBasic*>(block));
  return block;
}

// A dead register may still name what is given back, so it is left empty for the collector to read.
void SpareClosures::give_back(RProc* block) {
  // The code around the block has a reference too, so this frees nothing.
  mrb_irep_decref(mrb_, const_cast<mrb_irep*>(std::exchange(block->body.irep, nullptr)));
  block->flags = 0;
  block->upper = nullptr;
  block->e.env = nullptr;
  forget_swept();
  procs_.push(block);
}

void SpareClosures::give_back_environment(mrb_callinfo& frame) {
  REnv* environment = environment_of(frame);
  if (environment == nullptr) return;
  frame.u.target_class = std::exchange(environment->c, nullptr);
  environment->flags = MRB_ENV_CLOSED;
  environment->stack = nullptr;
  environment->cxt = nullptr;
  forget_swept();
  environments_.push(environment);
}

}  // namespace gmr::jit
