#pragma once

#include <mruby.h>
#include <mruby/class.h>
extern "C" {
#include <mruby/internal.h>
}

namespace gmr::jit {

// The place in mruby's method cache. dispatch.cpp works it out too.
inline const mrb_cache_entry& cache_entry(mrb_state* mrb, RClass* klass, mrb_sym name) {
  return mrb->cache[MRB_CACHE_INDEX(klass, name, MRB_METHOD_CACHE_SIZE)];
}

}  // namespace gmr::jit
