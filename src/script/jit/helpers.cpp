#include "script/jit/helpers.hpp"

#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/hash.h>
#include <mruby/numeric.h>
#include <mruby/presym.h>
#include <mruby/proc.h>
#include <mruby/range.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include <cmath>

#include "script/jit/method_cache.hpp"
#include "script/jit/runtime.hpp"
#include "script/language/internals.hpp"
#include "script/values.hpp"

namespace gmr::jit {
namespace {

using Pause = ruby::Heap::Pause;

// A larger collection grows in the interpreter, which can refuse.
constexpr mrb_int largest_growth = 1 << 20;

// Field by field, since a wider load would wait for the stores that have just made the value.
void copy_values(mrb_value* to, const mrb_value* from, int count) {
  for (int i = 0; i < count; ++i) {
    to[i].value.i = static_cast<const volatile mrb_value*>(from)[i].value.i;
    to[i].tt = from[i].tt;
  }
}

}  // namespace

mrb_value new_object(mrb_state* mrb, const ObjectKind& kind, const mrb_value* fields, int count) {
  if (kind.tag == MRB_TT_OBJECT) {
    auto* object = reinterpret_cast<RShaped*>(mrb_obj_alloc(mrb, kind.tag, kind.klass));
    if (count > 0)
      object->slots =
          static_cast<mrb_value*>(mrb_malloc(mrb, sizeof(mrb_value) * mrb_shape_capacity(count)));
    copy_values(object->slots, fields, count);
    object->shape = kind.shape;
    return mrb_obj_value(object);
  }
  if (kind.tag == MRB_TT_ARRAY || kind.tag == MRB_TT_STRUCT) {
    auto* array = reinterpret_cast<RArray*>(mrb_obj_alloc(mrb, kind.tag, kind.klass));
    if (count > 0)
      array->as.heap.ptr = static_cast<mrb_value*>(mrb_malloc(mrb, sizeof(mrb_value) * count));
    copy_values(array->as.heap.ptr, fields, count);
    array->as.heap.len = array->as.heap.aux.capa = count;
    if (kind.is_frozen) MRB_SET_FROZEN_FLAG(array);
    return mrb_obj_value(array);
  }
  if (kind.tag == MRB_TT_RANGE) return mrb_range_new(mrb, fields[0], fields[1], kind.excludes_end);
  if (kind.tag == MRB_TT_CDATA)
    return ruby::to_ruby(mrb, Vec2{mrb_float(fields[0]), mrb_float(fields[1])});
  const mrb_value hash = mrb_hash_new_capa(mrb, count / 2);
  for (int i = 0; i < count; i += 2) mrb_hash_set(mrb, hash, fields[i], fields[i + 1]);
  return hash;
}

RProc* new_closure(mrb_state* mrb, mrb_callinfo* home, const mrb_irep* irep, bool is_lambda) {
  mrb->c->ci = home;
  RProc* proc = mrb_closure_new(mrb, irep);
  if (is_lambda) proc->flags |= MRB_PROC_STRICT;
  return proc;
}

namespace helpers {

void* make_object(Runtime* runtime, const ObjectKind* kind, int count) {
  const Pause pause(runtime->heap);
  return mrb_ptr(new_object(runtime->mrb, *kind, runtime->scratch.data(), count));
}

void* make_vec2(Runtime* runtime, double x, double y) {
  const Pause pause(runtime->heap);
  return mrb_ptr(ruby::to_ruby(runtime->mrb, Vec2{x, y}));
}

void* make_string(Runtime* runtime, const mrb_pool_value* literal) {
  const Pause pause(runtime->heap);
  const auto make = (literal->tt & IREP_TT_SFLAG) != 0 ? mrb_str_new_static : mrb_str_new;
  return mrb_ptr(make(runtime->mrb, literal->u.str, literal->tt >> 2));
}

RProc* make_closure(Runtime* runtime, mrb_callinfo* home, const mrb_irep* irep, bool is_lambda) {
  if (RProc* spare = is_lambda ? nullptr : runtime->spares.take(*home, irep)) return spare;
  const Pause pause(runtime->heap);
  return new_closure(runtime->mrb, home, irep, is_lambda);
}

void give_back_block(Runtime* runtime, RProc* block) { runtime->spares.give_back(block); }

void give_back_environment(Runtime* runtime, mrb_callinfo* frame) {
  runtime->spares.give_back_environment(*frame);
}

void pop_frame(Runtime* runtime, mrb_callinfo* frame) {
  const Pause pause(runtime->heap);
  runtime->mrb->c->ci = frame;
  mrb_vm_pop_frame(runtime->mrb);
}

void write_barrier(mrb_state* mrb, RBasic* owner, std::int64_t tag, std::int64_t bits) {
  mrb_field_write_barrier_value(mrb, owner, value_of(tag, bits));
}

void get_variable(Runtime* runtime, std::int64_t tag, std::int64_t bits, mrb_sym name) {
  runtime->scratch[0] = mrb_iv_get(runtime->mrb, value_of(tag, bits), name);
}

bool set_variable(Runtime* runtime, std::int64_t tag, std::int64_t bits, mrb_sym name) {
  const mrb_value self = value_of(tag, bits);
  const bool has_variables =
      mrb_object_p(self) || mrb_data_p(self) || mrb_class_p(self) || mrb_module_p(self);
  if (!has_variables || mrb_frozen_p(mrb_basic_ptr(self))) return false;
  const Pause pause(runtime->heap);
  mrb_iv_set(runtime->mrb, self, name, runtime->scratch[0]);
  return true;
}

void get_global(Runtime* runtime, mrb_sym name) {
  runtime->scratch[0] = mrb_gv_get(runtime->mrb, name);
}

void set_global(Runtime* runtime, mrb_sym name) {
  const Pause pause(runtime->heap);
  mrb_gv_set(runtime->mrb, name, runtime->scratch[0]);
}

const mrb_cache_entry* cache_method(mrb_state* mrb, RClass* klass, mrb_sym name) {
  static constexpr mrb_cache_entry none{};
  return find_method(mrb, klass, name) ? &cache_entry(mrb, klass, name) : &none;
}

bool is_kind_of(mrb_state* mrb, std::int64_t tag, std::int64_t bits, RClass* type) {
  return mrb_obj_is_kind_of(mrb, value_of(tag, bits), type);
}

const mrb_value* array_entry(Runtime* runtime, RArray* array, mrb_int index) {
  if (index < 0) index += ARY_LEN(array);
  if (index >= 0 && index < ARY_LEN(array)) return ARY_PTR(array) + index;
  return &(runtime->scratch[0] = mrb_nil_value());
}

void* copy_array(Runtime* runtime, RArray* array) {
  if (ARY_LEN(array) > static_cast<mrb_int>(most_fields)) return nullptr;
  const Pause pause(runtime->heap);
  return mrb_ptr(new_object(runtime->mrb, {MRB_TT_ARRAY, runtime->mrb->array_class}, ARY_PTR(array),
                            static_cast<int>(ARY_LEN(array))));
}

bool grow_array(Runtime* runtime, RArray* array) {
  if (ARY_LEN(array) > largest_growth) return false;
  const Pause pause(runtime->heap);
  mrb_ary_push(runtime->mrb, mrb_obj_value(array), mrb_nil_value());
  --array->as.heap.len;
  return true;
}

mrb_value* hash_slot(mrb_state* mrb, RHash* hash, std::int64_t tag, std::int64_t bits) {
  return mrb_hash_slot(mrb, hash, value_of(tag, bits));
}

const mrb_value* hash_default(Runtime* runtime, RHash* hash) {
  if ((hash->flags & MRB_HASH_PROC_DEFAULT) != 0) return nullptr;
  const bool has_one = (hash->flags & MRB_HASH_DEFAULT) != 0;
  return &(runtime->scratch[0] =
               has_one ? mrb_iv_get(runtime->mrb, mrb_obj_value(hash), MRB_SYM(ifnone))
                       : mrb_nil_value());
}

bool hash_add(Runtime* runtime, RHash* hash) {
  if (hash->size > largest_growth || !mrb_hash_grows_plainly_p(hash)) return false;
  const Pause pause(runtime->heap);
  mrb_hash_set(runtime->mrb, mrb_obj_value(hash), runtime->scratch[0], runtime->scratch[1]);
  return true;
}

bool take_keyword(Runtime* runtime, RHash* hash, mrb_sym name) {
  if (mrb_frozen_p(hash) || mrb_hash_slot(runtime->mrb, hash, mrb_symbol_value(name)) == nullptr)
    return false;
  runtime->scratch[0] =
      mrb_hash_delete_key(runtime->mrb, mrb_obj_value(hash), mrb_symbol_value(name));
  return true;
}

mrb_int hash_last_stamp() { return mrb_hash_last_stamp(); }

mrb_int hash_next_stamp(Runtime* runtime, RHash* hash, mrb_int after, mrb_int last) {
  const mrb_int found =
      after < last ? mrb_hash_seek(hash, after + 1, &runtime->scratch[0], &runtime->scratch[1]) : 0;
  return found > last ? 0 : found;
}

void hash_entry_at(Runtime* runtime, RHash* hash, mrb_int stamp) {
  if (mrb_hash_seek(hash, stamp, &runtime->scratch[0], &runtime->scratch[1]) != 0) return;
  runtime->scratch[0] = runtime->scratch[1] = mrb_nil_value();
}

double float_quotient(double a, double b) { return mrb_div_float(a, b); }

double float_modulo(double a, double b) {
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

}  // namespace helpers
}  // namespace gmr::jit
