// What ruby/hash.rb walks a Hash with. Each key has a stamp that tells when it was added, so a walk
// keeps its place whatever is added or deleted meanwhile.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/hash.h>

#include "script/stdlib/divert.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

struct Entry {
  mrb_value key = mrb_nil_value();
  mrb_value value = mrb_nil_value();
};

Entry entry_at(mrb_state* mrb, mrb_value hash) {
  Entry entry;
  mrb_hash_seek(mrb_hash_ptr(hash), mrb_as_int(mrb, mrb_get_arg1(mrb)), &entry.key, &entry.value);
  return entry;
}

mrb_value last_stamp(mrb_state* /*mrb*/, mrb_value /*self*/) {
  return mrb_fixnum_value(mrb_hash_last_stamp());
}

// The first stamp after one and no later than another, or nil.
mrb_value next_stamp(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) != 2) mrb_argnum_error(mrb, mrb_get_argc(mrb), 2, 2);
  const mrb_value* stamps = mrb_get_argv(mrb);
  const mrb_int after = mrb_as_int(mrb, stamps[0]);
  const mrb_int last = mrb_as_int(mrb, stamps[1]);
  Entry entry;
  const mrb_int found =
      after < last ? mrb_hash_seek(mrb_hash_ptr(self), after + 1, &entry.key, &entry.value) : 0;
  return found == 0 || found > last ? mrb_nil_value() : mrb_fixnum_value(found);
}

mrb_value key_at(mrb_state* mrb, mrb_value self) { return entry_at(mrb, self).key; }
mrb_value value_at(mrb_state* mrb, mrb_value self) { return entry_at(mrb, self).value; }

mrb_value pair_at(mrb_state* mrb, mrb_value self) {
  const Entry entry = entry_at(mrb, self);
  return mrb_assoc_new(mrb, entry.key, entry.value);
}

mrb_value compare_by_identity(mrb_state* mrb, mrb_value self) {
  if (!mrb_hash_identity_p(mrb_hash_ptr(self))) mrb_hash_use_identity(mrb, mrb_hash_ptr(self));
  return self;
}

mrb_value compares_by_identity(mrb_state* /*mrb*/, mrb_value self) {
  return mrb_bool_value(mrb_hash_identity_p(mrb_hash_ptr(self)));
}

}  // namespace

void open_hash(mrb_state* mrb) {
  RClass* hash = mrb->hash_class;
  convert_arguments(mrb, hash, {"replace", "__merge"}, "h");
  mrb_define_method(mrb, hash, "compare_by_identity", compare_by_identity, MRB_ARGS_NONE());
  mrb_define_method(mrb, hash, "compare_by_identity?", compares_by_identity, MRB_ARGS_NONE());
  mrb_define_method(mrb, hash, "__last_stamp", last_stamp, MRB_ARGS_NONE());
  mrb_define_method(mrb, hash, "__next_stamp", next_stamp, MRB_ARGS_REQ(2));
  mrb_define_method(mrb, hash, "__key_at", key_at, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, hash, "__value_at", value_at, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, hash, "__pair_at", pair_at, MRB_ARGS_REQ(1));
}

}  // namespace gmr::ruby
