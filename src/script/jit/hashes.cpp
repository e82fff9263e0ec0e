// Hashes, for keys whose hashing and comparing run no Ruby.
#include <mruby.h>
#include <mruby/hash.h>
#include <mruby/presym.h>

#include <algorithm>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

bool is_plain_key(std::optional<mrb_vtype> tag) {
  return tag == MRB_TT_SYMBOL || tag == MRB_TT_INTEGER || tag == MRB_TT_STRING ||
         tag == MRB_TT_FLOAT;
}

}  // namespace

// A virtual Hash has different Symbols for keys, all of them known.
std::optional<Value> Translator::make_hash(std::vector<Value> pairs) {
  if (pairs.size() > most_fields) return std::nullopt;
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    if (!is(pairs[i], MRB_TT_SYMBOL) || !constant_of(pairs[i])) return std::nullopt;
    for (std::size_t earlier = 0; earlier < i; earlier += 2) {
      if (pairs[earlier].bits == pairs[i].bits) return std::nullopt;
    }
  }
  return make_virtual({MRB_TT_HASH, mrb_->hash_class}, std::move(pairs));
}

// Which field of a virtual Hash is known to be the key.
std::optional<std::size_t> Translator::virtual_key(const Value& hash, const Value& key) {
  const VirtualObject* object = is(key, MRB_TT_SYMBOL) ? virtual_of(hash) : nullptr;
  for (std::size_t i = 0; object != nullptr && i < object->fields.size(); i += 2) {
    if (object->fields[i].bits == key.bits) return i;
  }
  return std::nullopt;
}

bool Translator::read_key(Value hash, const Value& key) {
  if (const auto place = virtual_key(hash, key)) return give(virtual_of(hash)->fields[*place + 1]);
  if (!is_plain_key(tag_of(key)) ||
      builtin_for(class_of(hash), MRB_SYM(default)) != Builtin::hash_default)
    return false;
  hash = make_real(hash);
  const Operand null = out_.constant(0);
  const Operand slot = out_.variable(false);
  out_.move(slot,
            out_.call<helpers::hash_slot>(out_.pointer(mrb_), hash.bits, key.tag, raw_bits(key)));
  if (feedback().missed) {
    fork({Condition::equal, slot, null}, [&] { call_generic(); });
  } else {
    const int refused = exit_for({Reason::miss});
    const Label found = out_.label();
    out_.branch(!Test{Condition::equal, slot, null}, found);
    out_.move(slot, out_.call<helpers::hash_default>(runtime_address(), hash.bits));
    out_.exit_if({Condition::equal, slot, null}, refused);
    out_.place(found);
  }
  return give(load_value(slot, 0));
}

bool Translator::write_key(Value hash, const Value& key, const Value& given) {
  if (!is_plain_key(tag_of(key)) || feedback().missed) return false;
  const Value value = make_real(given);
  hash = make_real(hash);
  check_not_frozen(hash);
  const int refused = exit_for({Reason::miss});
  const Operand null = out_.constant(0);
  const Operand slot =
      out_.call<helpers::hash_slot>(out_.pointer(mrb_), hash.bits, key.tag, raw_bits(key));
  const Label absent = out_.label();
  const Label done = out_.label();
  out_.branch({Condition::equal, slot, null}, absent);
  store_value(slot, 0, value);
  write_barrier(hash.bits, value);
  out_.jump(done);
  out_.place(absent);
  store_scratch(0, key);
  store_scratch(1, value);
  out_.exit_if({Condition::equal, out_.call<helpers::hash_add>(runtime_address(), hash.bits), null},
               refused);
  out_.place(done);
  return give(value);
}

bool Translator::hash_builtin(Call& call, Builtin builtin) {
  const std::vector<Value>& arguments = call.arguments;
  if (!is(call.receiver, MRB_TT_HASH)) return false;
  if (builtin == Builtin::hash_read)
    return arguments.size() == 1 && read_key(call.receiver, arguments[0]);
  if (builtin == Builtin::hash_write)
    return arguments.size() == 2 && write_key(call.receiver, arguments[0], arguments[1]);

  const Operand zero = out_.constant(0);
  const auto takes_integers = [&](std::size_t count) {
    return arguments.size() == count &&
           std::ranges::all_of(arguments, [&](const Value& it) { return is(it, MRB_TT_INTEGER); });
  };
  const auto hash = [&] { return make_real(call.receiver).bits; };
  switch (builtin) {
    case Builtin::hash_has_key: {
      if (arguments.size() != 1 || !is_plain_key(tag_of(arguments[0]))) return false;
      if (virtual_key(call.receiver, arguments[0])) return give(boolean(true));
      const Operand slot = out_.call<helpers::hash_slot>(out_.pointer(mrb_), hash(),
                                                         arguments[0].tag, raw_bits(arguments[0]));
      return give(boolean(!Test{Condition::equal, slot, zero}));
    }
    case Builtin::hash_size:
    case Builtin::hash_is_empty: {
      if (!arguments.empty()) return false;
      const VirtualObject* object = virtual_of(call.receiver);
      const Operand size = object != nullptr ? out_.constant(std::ssize(object->fields) / 2)
                                             : out_.load(Width::u32, hash(), offsetof(RHash, size));
      return give(builtin == Builtin::hash_size ? integer(size)
                                                : boolean(Test{Condition::equal, size, zero}));
    }
    case Builtin::hash_last_stamp:
      // A virtual Hash gets its stamps when it is made.
      return arguments.empty() && hash() != 0 &&
             give(integer(out_.call<helpers::hash_last_stamp>()));
    case Builtin::hash_next_stamp: {
      if (!takes_integers(2)) return false;
      const Operand stamp = out_.call<helpers::hash_next_stamp>(
          runtime_address(), hash(), arguments[0].bits, arguments[1].bits);
      fork({Condition::equal, stamp, zero}, [&] { give(nil()); });
      return give(integer(stamp));
    }
    case Builtin::hash_key_at:
    case Builtin::hash_value_at:
    case Builtin::hash_pair_at:
      if (!takes_integers(1)) return false;
      out_.call<helpers::hash_entry_at>(runtime_address(), hash(), arguments[0].bits);
      if (builtin == Builtin::hash_pair_at)
        return give(make_array({load_scratch(0), load_scratch(1)}));
      return give(load_scratch(builtin == Builtin::hash_key_at ? 0 : 1));
    default: return false;
  }
}

}  // namespace gmr::jit
