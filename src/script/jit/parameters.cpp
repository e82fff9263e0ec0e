// What ENTER and the keyword instructions do, worked out at the call.
#include <mruby.h>
#include <mruby/hash.h>

#include <algorithm>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {

// A block with several parameters takes its one Array apart.
bool Translator::spread(std::vector<Value>& arguments, Code& code) {
  Feedback& seen = code.instructions[0].feedback;
  Value list = arguments[0];
  if (!tag_of(list)) {
    if (seen.arguments[0] != Tags{1} << MRB_TT_ARRAY || seen.recompilations > 0) return false;
    list = expect(list, {MRB_TT_ARRAY}, {Reason::type, &seen});
  }
  if (tag_of(list) <= MRB_TT_CPTR) return true;
  if (!is(list, MRB_TT_ARRAY)) return false;
  if (const VirtualObject* object = virtual_of(list)) {
    arguments = object->fields;
    return true;
  }
  const int count = code.keywords_register() - 1;
  if (count != static_cast<int>(MRB_ASPEC_REQ(code.parameters()))) return false;
  list = make_real(list);
  arguments.clear();
  if (seen.missed) {  // by one that was too short
    for (int i = 0; i < count; ++i) arguments.push_back(read_item(list, out_.constant(i), true));
    return true;
  }
  check({Condition::less_equal, out_.constant(count), length_of(list)}, {Reason::miss, &seen});
  const Operand items = item_address(list, out_.constant(0));
  for (int i = 0; i < count; ++i) arguments.push_back(load_value(items, i * layout::value_size));
  return true;
}

// Nothing if the call is wrong, or if it depends on more than is known.
std::optional<Translator::Binding> Translator::bind(Call& call, Code& code, bool is_strict) {
  if (!code.analyse(mrb_) ||
      top().head.base + result_register() + code.irep.nregs + 2 * packed >= most_slots)
    return std::nullopt;
  Binding binding{{call.receiver}};
  std::vector<Value>& registers = binding.registers;
  if (code.instructions[0].op != OP_ENTER) {
    if (is_strict) return std::nullopt;
    registers.resize(code.irep.nlocals, nil());
    return binding;
  }

  const mrb_aspec spec = code.parameters();
  const auto required = static_cast<int>(MRB_ASPEC_REQ(spec));
  const auto optional = static_cast<int>(MRB_ASPEC_OPT(spec));
  const auto post = static_cast<int>(MRB_ASPEC_POST(spec));
  const bool has_rest = MRB_ASPEC_REST(spec) != 0;
  const bool takes_keywords = MRB_ASPEC_KEY(spec) + MRB_ASPEC_KDICT(spec) > 0;
  const bool spreads =
      !is_strict && ((spec & MRB_ASPEC_SPREADS) != 0 || code.keywords_register() > 2);
  if (spreads && call.keywords) return std::nullopt;
  std::vector<Value> given = call.arguments;
  if (call.keywords && !takes_keywords) given.push_back(*call.keywords);
  if (spreads && given.size() == 1 && !spread(given, code)) return std::nullopt;
  const int count = static_cast<int>(given.size());
  if (is_strict && (count < required + post || (!has_rest && count > required + optional + post)))
    return std::nullopt;
  const int optional_given = std::clamp(count - required - post, 0, optional);
  const int rest_given = has_rest ? std::max(count - required - optional - post, 0) : 0;
  if (rest_given > static_cast<int>(most_fields)) return std::nullopt;

  if (has_rest || takes_keywords) snapshot();
  given.resize(std::max(count, required + post), nil());
  auto next = given.begin();
  const auto take = [&](int amount) {
    registers.insert(registers.end(), next, next + amount);
    next += amount;
  };
  take(required + optional_given);
  registers.resize(1 + required + optional, nil());
  if (has_rest) registers.push_back(make_array({next, next + rest_given}));
  next += rest_given;
  take(post);
  if (takes_keywords) registers.push_back(call.keywords ? *call.keywords : *make_hash({}));
  registers.push_back(call.block);
  registers.resize(std::max<std::size_t>(registers.size(), code.irep.nlocals), nil());
  binding.index = 1 + optional_given;
  return binding;
}

bool Translator::take_real_keyword(const Bytecode& at, Operand hash) {
  const Operand zero = out_.constant(0);
  if (at.op == OP_KEYEND) {
    check_usual({Condition::equal, out_.load(Width::u32, hash, offsetof(RHash, size)), zero});
    return true;
  }
  const Value key = literal(mrb_symbol_value(top().code->irep.syms[at.b]));
  if (at.op == OP_KEY_P) {
    return give(boolean(
        !Test{Condition::equal,
              out_.call<helpers::hash_slot>(out_.pointer(mrb_), hash, key.tag, key.bits), zero}));
  }
  check_usual(!Test{Condition::equal,
                    out_.call<helpers::take_keyword>(runtime_address(), hash, key.bits), zero});
  return give(load_scratch(0));
}

bool Translator::take_keyword(const Bytecode& at) {
  if (at.op != OP_KEY_P && at.op != OP_KARG && at.op != OP_KEYEND) return false;
  const Value keywords = get(top().code->keywords_register());
  VirtualObject* hash = is(keywords, MRB_TT_HASH) ? virtual_of(keywords) : nullptr;
  if (hash == nullptr)
    return !at.feedback.missed &&
           take_real_keyword(at, expect(make_real(keywords), {MRB_TT_HASH}, {Reason::miss}).bits);
  if (at.op == OP_KEYEND) return hash->fields.empty();
  const auto place = virtual_key(keywords, literal(mrb_symbol_value(top().code->irep.syms[at.b])));
  if (at.op == OP_KEY_P) return give(boolean(place.has_value()));
  if (!place) return false;
  const auto pair = hash->fields.begin() + static_cast<std::ptrdiff_t>(*place);
  give(pair[1]);
  hash->fields.erase(pair, pair + 2);
  return true;
}

}  // namespace gmr::jit
