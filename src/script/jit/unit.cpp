#include "script/jit/unit.hpp"

#include <mruby.h>
#include <mruby/class.h>
#include <mruby/proc.h>

#include "script/jit/helpers.hpp"

namespace gmr::jit {
namespace {

class Reader {
 public:
  Reader(const Unit& unit, const std::int64_t* cells) : unit_(unit), cells_(cells) {}

  mrb_callinfo* frame() const { return from_word<mrb_callinfo*>(word(unit_.frame)); }
  mrb_value value(SavedValue saved) const { return value_of(word(saved.tag), word(saved.bits)); }

 private:
  std::int64_t word(Operand operand) const {
    const OperandInfo& info = unit_.operands[operand];
    return info.is_constant ? info.bits : cells_[info.cell];
  }

  const Unit& unit_;
  const std::int64_t* cells_;
};

}  // namespace

void rebuild_frames(mrb_state* mrb, const Unit& unit, const Snapshot& snapshot,
                    const std::int64_t* cells) {
  const Reader reader(unit, cells);
  mrb_callinfo* const own = reader.frame();
  std::vector<mrb_value> made(snapshot.objects.size(), mrb_nil_value());
  const auto value = [&](SavedValue saved) {
    if (saved.object < 0) return reader.value(saved);
    mrb_value& object = made[saved.object];
    if (!mrb_nil_p(object)) return object;
    const auto& [kind, closure, fields] = snapshot.objects[saved.object];
    if (closure.irep != nullptr) {
      return object = mrb_obj_value(
                 new_closure(mrb, own + closure.home, closure.irep, closure.is_lambda));
    }
    std::array<mrb_value, most_fields> values{};
    for (std::size_t i = 0; i < fields.size(); ++i) values[i] = reader.value(fields[i]);
    return object = new_object(mrb, kind, values.data(), static_cast<int>(fields.size()));
  };

  mrb_callinfo* top = own + snapshot.written_frames - 1;
  for (const auto& [head, saved_proc, saved_block] : snapshot.frames) {
    const RProc* proc = mrb_proc_ptr(value(saved_proc));
    const bool is_block = head.owner == nullptr;
    top->pc = head.return_pc;
    push_frame(++top, own->stack + head.base, head.positional, proc,
               is_block ? proc->e.env->mid : head.name, is_block ? proc->e.env->c : head.owner);
    top->nk = head.takes_keywords ? packed : 0;
    top->blk = mrb_proc_ptr(value(saved_block));
  }
  for (const auto& [slot, saved] : snapshot.slots) own->stack[slot] = value(saved);
  top->pc = snapshot.pc;
  mrb->c->ci = top;
}

void expose_to_collector(mrb_state* mrb, const Unit& unit, const Snapshot& snapshot,
                         const std::int64_t* cells) {
  const Reader reader(unit, cells);
  // The collector clears the registers above the top frame, so one is put above all of the unit's.
  mrb_callinfo* const own = reader.frame();
  mrb->c->ci = own + snapshot.written_frames;
  push_frame(mrb->c->ci, own->stack + unit.registers, 0, nullptr, 0, nullptr);

  const auto protect = [&](SavedValue saved) {
    if (saved.object >= 0) return;
    const mrb_value value = reader.value(saved);
    if (!mrb_immediate_p(value) && mrb_ptr(value) != nullptr) mrb_gc_protect(mrb, value);
  };
  for (const auto& [slot, saved] : snapshot.slots) protect(saved);
  for (const SavedFrame& frame : snapshot.frames) {
    protect(frame.proc);
    protect(frame.block);
  }
  for (const SavedObject& object : snapshot.objects) {
    if (object.kind.klass != nullptr) mrb_gc_protect(mrb, mrb_obj_value(object.kind.klass));
    for (const SavedValue field : object.fields) protect(field);
  }
}

}  // namespace gmr::jit
