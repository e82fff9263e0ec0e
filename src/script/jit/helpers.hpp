// What compiled code calls without writing its frames. None of it runs Ruby, raises or collects.
// What cannot do its work gives null or false and has changed nothing, so that the interpreter can.
#pragma once

#include "script/jit/unit.hpp"

namespace gmr::jit {

inline mrb_value value_of(std::int64_t tag, std::int64_t bits) {
  mrb_value value;
  value.tt = static_cast<mrb_vtype>(tag);
  value.value.i = bits;
  return value;
}

inline void push_frame(mrb_callinfo* frame, mrb_value* registers, int count, const RProc* proc,
                       mrb_sym name, RClass* owner) {
  frame->n = static_cast<std::uint8_t>(count);
  frame->nk = frame->cci = 0;
  frame->mid = name;
  frame->proc = proc;
  frame->blk = nullptr;
  frame->stack = registers;
  frame->pc = nullptr;
  frame->u.target_class = owner;
}

// These two need the heap to be paused.
mrb_value new_object(mrb_state* mrb, const ObjectKind& kind, const mrb_value* fields, int count);
RProc* new_closure(mrb_state* mrb, mrb_callinfo* home, const mrb_irep* irep, bool is_lambda);

namespace helpers {

// Values go in and come out by Runtime::scratch.
void* make_object(Runtime* runtime, const ObjectKind* kind, int count);
void* make_vec2(Runtime* runtime, double x, double y);
void* make_string(Runtime* runtime, const mrb_pool_value* literal);
RProc* make_closure(Runtime* runtime, mrb_callinfo* home, const mrb_irep* irep, bool is_lambda);
void give_back_block(Runtime* runtime, RProc* block);
void give_back_environment(Runtime* runtime, mrb_callinfo* frame);
void pop_frame(Runtime* runtime, mrb_callinfo* frame);
void write_barrier(mrb_state* mrb, RBasic* owner, std::int64_t tag, std::int64_t bits);

void get_variable(Runtime* runtime, std::int64_t tag, std::int64_t bits, mrb_sym name);
bool set_variable(Runtime* runtime, std::int64_t tag, std::int64_t bits, mrb_sym name);
void get_global(Runtime* runtime, mrb_sym name);
void set_global(Runtime* runtime, mrb_sym name);
// Its method is 0 if there is none.
const mrb_cache_entry* cache_method(mrb_state* mrb, RClass* klass, mrb_sym name);
bool is_kind_of(mrb_state* mrb, std::int64_t tag, std::int64_t bits, RClass* type);

const mrb_value* array_entry(Runtime* runtime, RArray* array, mrb_int index);
void* copy_array(Runtime* runtime, RArray* array);
bool grow_array(Runtime* runtime, RArray* array);

mrb_value* hash_slot(mrb_state* mrb, RHash* hash, std::int64_t tag, std::int64_t bits);
const mrb_value* hash_default(Runtime* runtime, RHash* hash);
bool hash_add(Runtime* runtime, RHash* hash);
bool take_keyword(Runtime* runtime, RHash* hash, mrb_sym name);
mrb_int hash_last_stamp();
// Gives 0 at the end.
mrb_int hash_next_stamp(Runtime* runtime, RHash* hash, mrb_int after, mrb_int last);
void hash_entry_at(Runtime* runtime, RHash* hash, mrb_int stamp);

double float_quotient(double a, double b);
double float_modulo(double a, double b);

}  // namespace helpers
}  // namespace gmr::jit
