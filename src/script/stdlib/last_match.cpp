// $~ and its kin. Each running method has a last match of its own, which its blocks share, so that
// calling a helper that matches does not change the caller's $1.
#include <mruby.h>
#include <mruby/data.h>
#include <mruby/irep.h>
#include <mruby/proc.h>
#include <mruby/variable.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "script/stdlib/parts.hpp"
#include "script/stdlib/regexp.hpp"

namespace gmr::ruby {
namespace {

// Finished fibers and dropped closures leave entries that nothing else removes.
constexpr std::size_t most_entries = 1024;

// A method's place on a fiber's stack, or the environment of a closure that outlived its method.
struct Scope {
  const void* owner = nullptr;
  std::ptrdiff_t depth = 0;
  bool operator==(const Scope&) const = default;
};

struct Entry {
  Scope scope;
  mrb_value match;
};

using Entries = std::vector<Entry>;

void free_entries(mrb_state* /*mrb*/, void* entries) {
  std::default_delete<Entries>()(static_cast<Entries*>(entries));
}

std::size_t mark_entries(mrb_state* mrb, void* data) {
  const Entries& entries = *static_cast<Entries*>(data);
  for (const Entry& entry : entries) mrb_gc_mark_value(mrb, entry.match);
  return entries.size();
}

constexpr mrb_data_type entries_type{"last matches", &free_entries, &mark_entries};

mrb_sym holder_name(mrb_state* mrb) { return mrb_intern_lit(mrb, "match"); }

mrb_value holder(mrb_state* mrb) {
  return mrb_iv_get(mrb, mrb_obj_value(mrb->kernel_module), holder_name(mrb));
}

Entries& entries_in(mrb_value holder) { return *static_cast<Entries*>(DATA_PTR(holder)); }

// `gsub`, `grep` and the like are written in Ruby, but match on behalf of their caller.
bool is_core_method(const mrb_callinfo& call) {
  if (call.proc == nullptr || MRB_PROC_CFUNC_P(call.proc)) return true;
  if ((call.proc->body.irep->flags & MRB_ISEQ_NO_FREE) == 0) return false;
  const mrb_value self = call.stack[0];
  return mrb_string_p(self) || mrb_symbol_p(self) || mrb_array_p(self) || mrb_hash_p(self) ||
         mrb_range_p(self) || is_regexp(self);
}

bool is_block(const RProc* proc) {
  return proc != nullptr && MRB_PROC_ENV_P(proc) && !MRB_PROC_SCOPE_P(proc);
}

Scope calling_scope(mrb_state* mrb) {
  const mrb_callinfo* call = mrb->c->ci;
  while (call != mrb->c->cibase && is_core_method(*call)) --call;
  const RProc* proc = call->proc;
  if (!is_block(proc)) return {mrb->c, call->stack - mrb->c->stbase};
  while (is_block(proc->upper)) proc = proc->upper;
  const REnv* locals = proc->e.env;
  if (!MRB_ENV_ONSTACK_P(locals) || locals->cxt == nullptr) return {locals, 0};
  return {locals->cxt, locals->stack - locals->cxt->stbase};
}

mrb_value regexp_last_match(mrb_state* mrb, mrb_value /*self*/) {
  const mrb_int part = mrb_as_int(mrb, mrb_get_arg1(mrb));
  const Scope scope = calling_scope(mrb);
  for (const Entry& entry : entries_in(holder(mrb))) {
    if (entry.scope == scope) return match_part(mrb, entry.match, part);
  }
  return mrb_nil_value();
}

mrb_value regexp_public_last_match(mrb_state* mrb, mrb_value self) {
  mrb_value group;
  const bool wants_group = mrb_get_args(mrb, "|o", &group) == 1;
  const mrb_value match = mrb_funcall(mrb, self, "__last_match", 1, mrb_fixnum_value(-'~'));
  return wants_group && !mrb_nil_p(match) ? mrb_funcall(mrb, match, "[]", 1, group) : match;
}

}  // namespace

mrb_value remember_match(mrb_state* mrb, mrb_value match) {
  const mrb_value object = holder(mrb);
  Entries& entries = entries_in(object);
  const Scope scope = calling_scope(mrb);
  const std::ptrdiff_t top = mrb->c->ci->stack - mrb->c->stbase;
  std::erase_if(entries, [&](const Entry& entry) {
    return entry.scope == scope || (entry.scope.owner == mrb->c && entry.scope.depth >= top);
  });
  if (mrb_nil_p(match)) return match;
  if (entries.size() == most_entries) entries.erase(entries.begin());
  entries.push_back({scope, match});
  mrb_field_write_barrier(mrb, mrb_basic_ptr(object), mrb_basic_ptr(match));
  return match;
}

void open_last_match(mrb_state* mrb) {
  RData* object = mrb_data_object_alloc(mrb, nullptr, nullptr, &entries_type);
  object->data = std::make_unique<Entries>().release();
  mrb_iv_set(mrb, mrb_obj_value(mrb->kernel_module), holder_name(mrb), mrb_obj_value(object));
  RClass* regexp = mrb_class_get(mrb, "Regexp");
  mrb_define_class_method(mrb, regexp, "__last_match", regexp_last_match, MRB_ARGS_REQ(1));
  mrb_define_class_method(mrb, regexp, "last_match", regexp_public_last_match, MRB_ARGS_OPT(1));
}

}  // namespace gmr::ruby
