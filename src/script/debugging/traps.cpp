#include "script/debugging/traps.hpp"

#include <mruby/debug.h>
#include <mruby/gc.h>
#include <mruby/proc.h>

#include <algorithm>

#include "script/vm.hpp"

namespace gmr::debugging {
namespace {

// A script's instructions are a copy on the heap, unlike the engine's.
mrb_code* writable(const mrb_irep& irep) { return const_cast<mrb_code*>(irep.iseq); }

}  // namespace

int Traps::Body::line_starting_at(std::uint32_t offset) const {
  const auto found = std::ranges::lower_bound(lines, offset, {}, &LineStart::offset);
  return found != lines.end() && found->offset == offset ? found->line : 0;
}

Traps::Traps(mrb_state* mrb) : mrb_(mrb) {
  const auto visit = [](mrb_state* /*mrb*/, RBasic* object, void* traps) {
    const auto* proc = reinterpret_cast<const RProc*>(object);
    if (object->tt == MRB_TT_PROC && ruby::is_games_code(proc)) {
      static_cast<Traps*>(traps)->add(*proc->body.irep);
    }
    return MRB_EACH_OBJ_OK;
  };
  mrb_objspace_each_objects(mrb, visit, this);
}

Traps::~Traps() {
  for (const auto& [irep, body] : bodies_) {
    std::ranges::copy(body.original, writable(*irep));
    mrb_irep_decref(mrb_, const_cast<mrb_irep*>(irep));
  }
}

void Traps::add_script(const mrb_irep& irep) {
  std::erase_if(bodies_, [this](const auto& entry) {
    if (entry.first->refcnt > 1) return false;
    mrb_irep_decref(mrb_, const_cast<mrb_irep*>(entry.first));
    return true;
  });
  add(irep);
}

void Traps::add(const mrb_irep& irep) {
  const char* file = mrb_debug_get_filename(mrb_, &irep, 0);
  if (file == nullptr || file[0] == '(' || bodies_.contains(&irep)) return;
  bodies_[&irep] = {file, {irep.iseq, irep.iseq + irep.ilen}, body_start(irep), line_starts(irep)};
  mrb_irep_incref(mrb_, const_cast<mrb_irep*>(&irep));
  for (int i = 0; i < irep.rlen; ++i) {
    if (irep.reps[i] != nullptr) add(*irep.reps[i]);
  }
}

const Traps::Body* Traps::find(const mrb_irep* irep) const {
  const auto found = bodies_.find(irep);
  return found != bodies_.end() ? &found->second : nullptr;
}

const mrb_code* Traps::instructions(const mrb_irep& irep) const {
  const Body* body = find(&irep);
  return body != nullptr ? body->original.data() : irep.iseq;
}

void Traps::set(Plan plan) {
  for (const auto& entry : bodies_) {
    const Body& body = entry.second;
    mrb_code* code = writable(*entry.first);
    std::ranges::copy(body.original, code);
    plan(*entry.first, body, [&](std::uint32_t offset) {
      if (offset >= body.start && offset < body.original.size()) code[offset] = OP_DEBUG;
    });
  }
}

}  // namespace gmr::debugging
