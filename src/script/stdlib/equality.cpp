// ==, eql? and hash of Array, Hash, Struct and Data, which may contain themselves.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/hash.h>

#include <cstdint>

#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

// A comparison or a hashing that is under way. They nest strictly, since a Fiber cannot yield
// across one.
class Visit {
 public:
  Visit(mrb_state* mrb, mrb_value object, const void* other)
      : object_(mrb_ptr(object)), other_(other), outer_(innermost) {
    mrb_check_c_stack(mrb);
    for (Visit* visit = outer_; visit != nullptr && !repeats_; visit = visit->outer_) {
      repeats_ = visit->object_ == object_ && visit->other_ == other_;
    }
    innermost = this;
  }
  ~Visit() { innermost = outer_; }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

  // Whether the same objects are being visited further out.
  bool repeats() const { return repeats_; }
  bool holds_a_loop() const { return holds_a_loop_; }
  void mark_loop() {
    for (Visit* visit = this; visit != nullptr; visit = visit->outer_) visit->holds_a_loop_ = true;
  }

 private:
  static inline thread_local Visit* innermost = nullptr;
  const void* object_;
  const void* other_;
  Visit* outer_;
  bool repeats_ = false;
  bool holds_a_loop_ = false;
};

using Equal = decltype(&mrb_equal);

// Unlike mrb_eql, this also asks an object about one of another class.
bool asks_eql(mrb_state* mrb, mrb_value a, mrb_value b) {
  return mrb_obj_eq(mrb, a, b) ||
         mrb_test(mrb_funcall_argv(mrb, a, mrb_intern_lit(mrb, "eql?"), 1, &b));
}

template <Equal Same>
bool same_item(mrb_state* mrb, mrb_value a, mrb_value b) {
  if (mrb_integer_p(a) && mrb_integer_p(b)) return mrb_integer(a) == mrb_integer(b);
  const int arena = mrb_gc_arena_save(mrb);
  const bool same = Same(mrb, a, b);
  mrb_gc_arena_restore(mrb, arena);
  return same;
}

// A Struct and a Data keep their members as an Array keeps its items.
template <Equal Same>
mrb_value same_items(mrb_state* mrb, mrb_value self) {
  const mrb_value other = mrb_get_arg1(mrb);
  if (mrb_type(other) != mrb_type(self) || RARRAY_LEN(self) != RARRAY_LEN(other) ||
      (!mrb_array_p(self) && mrb_obj_class(mrb, self) != mrb_obj_class(mrb, other))) {
    return mrb_false_value();
  }
  const Visit visit(mrb, self, mrb_ptr(other));
  if (visit.repeats() || mrb_ptr(self) == mrb_ptr(other)) return mrb_true_value();
  for (mrb_int i = 0; i < RARRAY_LEN(self); ++i) {
    if (!same_item<Same>(mrb, RARRAY_PTR(self)[i], mrb_ary_entry(other, i)))
      return mrb_false_value();
  }
  return mrb_true_value();
}

// Calls `visit` with each key and value until it gives false, and says whether it never did.
template <class Visitor>
bool all_entries(mrb_state* mrb, mrb_value hash, const Visitor& visit) {
  const mrb_int last = mrb_hash_last_stamp();
  const int arena = mrb_gc_arena_save(mrb);
  mrb_value key;
  mrb_value value;
  for (mrb_int stamp = 0;
       (stamp = mrb_hash_seek(mrb_hash_ptr(hash), stamp + 1, &key, &value)) != 0 &&
       stamp <= last;) {
    mrb_gc_protect(mrb, key);
    mrb_gc_protect(mrb, value);
    if (!visit(key, value)) return false;
    mrb_gc_arena_restore(mrb, arena);
  }
  return true;
}

template <Equal Same>
mrb_value same_entries(mrb_state* mrb, mrb_value self) {
  const mrb_value other = mrb_get_arg1(mrb);
  if (!mrb_hash_p(other) || mrb_hash_size(mrb, self) != mrb_hash_size(mrb, other)) {
    return mrb_false_value();
  }
  const Visit visit(mrb, self, mrb_ptr(other));
  if (visit.repeats() || mrb_ptr(self) == mrb_ptr(other)) return mrb_true_value();
  const bool alike =
      mrb_hash_identity_p(mrb_hash_ptr(self)) == mrb_hash_identity_p(mrb_hash_ptr(other));
  return mrb_bool_value(all_entries(mrb, self, [&](mrb_value key, mrb_value value) {
    const mrb_value theirs = mrb_hash_fetch(mrb, other, key, mrb_undef_value());
    return alike && !mrb_undef_p(theirs) && same_item<Same>(mrb, value, theirs);
  }));
}

std::uint64_t mixed(mrb_state* mrb, std::uint64_t hash, mrb_value item) {
  if (!mrb_integer_p(item)) {
    const int arena = mrb_gc_arena_save(mrb);
    item = coerce_to_integer(mrb,
                             mrb_funcall_argv(mrb, item, mrb_intern_lit(mrb, "hash"), 0, nullptr));
    if (mrb_bigint_p(item)) item = mrb_bint_hash(mrb, item);
    mrb_gc_arena_restore(mrb, arena);
  }
  hash = (hash + static_cast<std::uint64_t>(mrb_integer(item))) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

// Equal data may go round its loop a different number of times, so all that has one hashes alike.
mrb_value finished(const Visit& visit, std::uint64_t hash) {
  return mrb_fixnum_value(visit.holds_a_loop() ? 0 : static_cast<mrb_int>(hash >> 1));
}

// A Struct's class is left out, because a reload replaces it.
mrb_value hash_of_items(mrb_state* mrb, mrb_value self) {
  Visit visit(mrb, self, nullptr);
  if (visit.repeats()) visit.mark_loop();
  std::uint64_t hash = 1;
  for (mrb_int i = 0; i < RARRAY_LEN(self) && !visit.holds_a_loop(); ++i) {
    hash = mixed(mrb, hash, RARRAY_PTR(self)[i]);
  }
  return finished(visit, hash);
}

// The same in any order, as == is.
mrb_value hash_of_entries(mrb_state* mrb, mrb_value self) {
  Visit visit(mrb, self, nullptr);
  if (visit.repeats()) visit.mark_loop();
  std::uint64_t hash = 2;
  all_entries(mrb, self, [&](mrb_value key, mrb_value value) {
    if (visit.holds_a_loop()) return false;
    hash += mixed(mrb, mixed(mrb, 1, key), value);
    return true;
  });
  return finished(visit, hash);
}

}  // namespace

void open_equality(mrb_state* mrb) {
  for (RClass* type :
       {mrb->array_class, mrb_class_get(mrb, "Struct"), mrb_class_get(mrb, "Data")}) {
    mrb_define_method(mrb, type, "==", same_items<mrb_equal>, MRB_ARGS_REQ(1));
    mrb_define_method(mrb, type, "eql?", same_items<asks_eql>, MRB_ARGS_REQ(1));
    mrb_define_method(mrb, type, "hash", hash_of_items, MRB_ARGS_NONE());
  }
  mrb_define_method(mrb, mrb->hash_class, "==", same_entries<mrb_equal>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, mrb->hash_class, "eql?", same_entries<asks_eql>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, mrb->hash_class, "hash", hash_of_entries, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
