#include "script/debugging/values.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/hash.h>
#include <mruby/numeric.h>
#include <mruby/opcode.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "script/call.hpp"
#include "script/debugging/internals.hpp"
#include "script/watchdog.hpp"

namespace gmr::debugging {
namespace {

constexpr std::size_t longest_summary = 200;
constexpr std::size_t longest_result = 100'000;
constexpr std::int64_t items_in_summary = 10;
constexpr int deepest_summary = 2;

std::string_view bytes_of(mrb_value string) {
  return {RSTRING_PTR(string), static_cast<std::size_t>(RSTRING_LEN(string))};
}

std::string_view prefix(std::string_view words, std::size_t most_bytes) {
  if (words.size() <= most_bytes) return words;
  while (most_bytes > 0 && is_continuation_byte(words[most_bytes])) --most_bytes;
  return words.substr(0, most_bytes);
}

std::string shortened(std::string_view words) {
  return text(prefix(words, longest_summary), words.size() > longest_summary ? "..." : "");
}

std::string float_text(mrb_state* mrb, mrb_value number) {
  const double real = mrb_float(number);
  if (std::isnan(real)) return "NaN";
  if (std::isinf(real)) return real < 0 ? "-Infinity" : "Infinity";
  return std::string(bytes_of(mrb_float_to_str(mrb, number, nullptr)));
}

}  // namespace

std::optional<ruby::ScriptError> attempt(ruby::Vm& vm, FunctionRef<void()> body) {
  Watchdog& watchdog = vm.service<Watchdog>();
  const double usual_limit = watchdog.limit();
  watchdog.set_limit(evaluation_seconds);
  watchdog.watch();
  std::optional<ruby::ScriptError> error = vm.protect(body);
  watchdog.rest();
  if (watchdog.limit() == evaluation_seconds) watchdog.set_limit(usual_limit);
  return error;
}

void run_or_throw(ruby::Vm& vm, FunctionRef<void()> body) {
  const std::optional<ruby::ScriptError> error = attempt(vm, body);
  if (!error) return;
  if (error->class_name == "FrameTimeout") {
    fail(Fault::state, "FrameTimeout: this was stopped after ", evaluation_seconds, " seconds");
  }
  fail(Fault::state, error->class_name, ": ", error->message, error->hint.empty() ? "" : "\n",
       error->hint);
}

std::string Values::quoted(mrb_value string, std::size_t most_bytes) const {
  const ruby::Arena arena(mrb_);
  const std::string_view start = prefix(bytes_of(string), most_bytes);
  const mrb_value copy = mrb_str_new(mrb_, start.data(), std::ssize(start));
  return text(bytes_of(mrb_str_inspect(mrb_, copy)),
              start.size() < bytes_of(string).size() ? "..." : "");
}

std::string Values::whole_string(mrb_value string) const { return quoted(string, longest_result); }

std::string Values::summary(mrb_value value, int depth) {
  const ruby::Arena arena(mrb_);
  switch (mrb_type(value)) {
    case MRB_TT_FALSE: return mrb_nil_p(value) ? "nil" : "false";
    case MRB_TT_TRUE: return "true";
    case MRB_TT_INTEGER: return text(mrb_integer(value));
    case MRB_TT_FLOAT: return float_text(mrb_, value);
    case MRB_TT_SYMBOL: return shortened(text(":", mrb_sym_dump(mrb_, mrb_symbol(value))));
    case MRB_TT_STRING: return quoted(value, longest_summary);
    case MRB_TT_ARRAY:
    case MRB_TT_HASH:
    case MRB_TT_STRUCT: return list_summary(value, depth);
    default: return inspected(value);
  }
}

std::string Values::list_summary(mrb_value list, int depth) {
  const std::vector<mrb_sym> fields = field_names(list);
  const std::int64_t size = mrb_hash_p(list) ? item_count(list) : RARRAY_LEN(list);
  std::int64_t shown = 0;
  std::string inside;
  const auto has_room = [&] {
    return depth < deepest_summary && shown < items_in_summary && inside.size() < longest_summary;
  };
  const auto add = [&](std::string_view label, mrb_value item) {
    inside += text(shown++ > 0 ? ", " : "", label, summary(item, depth + 1));
  };
  if (mrb_hash_p(list)) {
    for (const auto& [key, item] : entries(list, {.count = items_in_summary})) {
      if (has_room()) add(summary(key, depth + 1) + " => ", item);
    }
  } else {
    // An item's `inspect` may change the list.
    while (shown < RARRAY_LEN(list) && has_room()) {
      const mrb_value item = RARRAY_PTR(list)[shown];
      mrb_gc_protect(mrb_, item);
      add(shown < std::ssize(fields) ? text(mrb_sym_name(mrb_, fields[shown]), "=") : "", item);
    }
  }
  if (shown < size) inside += text(shown > 0 ? ", " : "", "... ", size - shown, " more");
  if (mrb_array_p(list)) return text("[", inside, "]");
  if (mrb_hash_p(list)) return text("{", inside, "}");
  return text("#<", ruby::short_name(mrb_, mrb_obj_class(mrb_, list)), " ", inside, ">");
}

// Kernel#inspect is not called, since it writes out all that the object can reach.
std::string Values::inspected(mrb_value value) {
  RClass* type = mrb_obj_class(mrb_, value);
  RClass* owner = mrb_class(mrb_, value);
  const mrb_method_t method = mrb_method_search_vm(mrb_, &owner, vm_.symbol("inspect"));
  const bool is_kernels = owner->tt == MRB_TT_ICLASS && owner->c == vm_.kernel();
  std::string words = text("#<", ruby::short_name(mrb_, type), ">");
  if (MRB_METHOD_UNDEF_P(method) || is_kernels || too_slow_.contains(type)) return words;
  const auto error = attempt(vm_, [&] {
    const mrb_value result = ruby::call(vm_, value, "inspect");
    if (mrb_string_p(result)) words = shortened(bytes_of(result));
  });
  if (error && error->class_name == "FrameTimeout") too_slow_.insert(type);
  return words;
}

std::int64_t Values::item_count(mrb_value value) {
  if (mrb_array_p(value)) return RARRAY_LEN(value);
  return mrb_hash_p(value) ? mrb_hash_ptr(value)->size : 0;
}

std::vector<std::pair<mrb_value, mrb_value>> Values::entries(mrb_value hash, Page page) {
  struct Walk {
    Page page;
    std::vector<std::pair<mrb_value, mrb_value>> found;
  } walk{page, {}};
  const auto visit = [](mrb_state* /*mrb*/, mrb_value key, mrb_value item, void* data) {
    auto& [range, found] = *static_cast<Walk*>(data);
    if (range.start-- <= 0) found.emplace_back(key, item);
    return std::ssize(found) < range.count ? 0 : 1;
  };
  mrb_hash_foreach(mrb_, mrb_hash_ptr(hash), visit, &walk);
  for (const auto& [key, item] : walk.found) {
    roots_.add(key);
    roots_.add(item);
  }
  return std::move(walk.found);
}

std::vector<mrb_sym> Values::variable_names(mrb_value object) const {
  std::vector<mrb_sym> names;
  const auto visit = [](mrb_state* mrb, mrb_sym name, mrb_value /*value*/, void* data) {
    const std::string_view spelling = mrb_sym_name(mrb, name);
    if (spelling.starts_with('@') && !spelling.starts_with("@__")) {
      static_cast<std::vector<mrb_sym>*>(data)->push_back(name);
    }
    return 0;
  };
  mrb_iv_foreach(mrb_, object, visit, &names);
  return names;
}

// Those of a Struct or a Data.
std::vector<mrb_sym> Values::field_names(mrb_value object) const {
  if (mrb_type(object) != MRB_TT_STRUCT) return {};
  std::vector<mrb_sym> names;
  for (RClass* type = mrb_obj_class(mrb_, object); type != nullptr; type = type->super) {
    const mrb_value list = mrb_iv_get(mrb_, mrb_obj_value(type), vm_.symbol("__members__"));
    if (!mrb_array_p(list)) continue;
    for (mrb_int i = 0; i < std::min(RARRAY_LEN(list), RARRAY_LEN(object)); ++i) {
      names.push_back(mrb_symbol(RARRAY_PTR(list)[i]));
    }
    break;
  }
  return names;
}

// What one of the engine's objects has both a reader and a writer for, in C++.
std::vector<mrb_sym> Values::property_names(mrb_value object) const {
  if (!mrb_data_p(object)) return {};
  std::set<std::string> methods;
  const auto visit = [](mrb_state* mrb, mrb_sym name, mrb_method_t method, void* data) {
    if (MRB_METHOD_FUNC_P(method)) {
      static_cast<std::set<std::string>*>(data)->insert(mrb_sym_name(mrb, name));
    }
    return 0;
  };
  for (RClass* type = mrb_obj_class(mrb_, object); type != nullptr && type != vm_.object_class();
       type = type->super) {
    mrb_mt_foreach(mrb_, type, visit, &methods);
  }
  std::vector<mrb_sym> names;
  for (const std::string& method : methods) {
    if (std::islower(static_cast<unsigned char>(method[0])) && methods.contains(method + "=")) {
      names.push_back(vm_.symbol(method));
    }
  }
  return names;
}

bool Values::has_members(mrb_value value) const {
  if (mrb_immediate_p(value)) return false;
  return item_count(value) > 0 || !field_names(value).empty() || !variable_names(value).empty() ||
         !property_names(value).empty();
}

std::vector<Member> Values::members(mrb_value value, Page page) {
  std::vector<Member> found;
  const auto add = [&](std::string name, mrb_value item, std::function<void(mrb_value)> set) {
    roots_.add(item);
    found.push_back({std::move(name), item, std::move(set)});
  };
  const auto writer = [&](mrb_sym name) {
    return [this, value, name](mrb_value item) {
      ruby::call(vm_, value, text(mrb_sym_name(mrb_, name), "="), item);
    };
  };
  if (page.named) {
    mrb_int index = 0;
    for (const mrb_sym name : field_names(value)) {
      add(mrb_sym_name(mrb_, name), RARRAY_PTR(value)[index++], writer(name));
    }
    for (const mrb_sym name : property_names(value)) {
      attempt(vm_, [&] {
        const mrb_value item = ruby::call(vm_, value, ruby::Symbol{name});
        add(mrb_sym_name(mrb_, name), item, writer(name));
      });
    }
    for (const mrb_sym name : variable_names(value)) {
      add(mrb_sym_name(mrb_, name), mrb_iv_get(mrb_, value, name),
          [this, value, name](mrb_value item) { mrb_iv_set(mrb_, value, name, item); });
    }
  }
  if (page.indexed && mrb_array_p(value)) {
    for (mrb_int i = page.start; i < RARRAY_LEN(value) && i - page.start < page.count; ++i) {
      add(text("[", i, "]"), RARRAY_PTR(value)[i],
          [this, value, i](mrb_value item) { mrb_ary_set(mrb_, value, i, item); });
    }
  } else if (page.indexed && mrb_hash_p(value)) {
    for (const auto& entry : entries(value, page)) {
      add(summary(entry.first), entry.second, [this, value, key = entry.first](mrb_value item) {
        mrb_hash_set(mrb_, value, key, item);
      });
    }
  }
  return found;
}

std::vector<Member> Values::globals() {
  std::vector<Member> found;
  attempt(vm_, [&] {
    const mrb_value names = ruby::call(vm_, vm_.main(), "global_variables");
    for (mrb_int i = 0; mrb_array_p(names) && i < RARRAY_LEN(names); ++i) {
      const mrb_sym name = mrb_obj_to_sym(mrb_, RARRAY_PTR(names)[i]);
      const std::string spelling = mrb_sym_name(mrb_, name);
      if (!spelling.starts_with('$') || !std::isalpha(static_cast<unsigned char>(spelling[1]))) {
        continue;
      }
      if (spelling == "$stdout" || spelling == "$stderr") continue;
      found.push_back({spelling, mrb_gv_get(mrb_, name),
                       [this, name](mrb_value item) { mrb_gv_set(mrb_, name, item); }});
      roots_.add(found.back().value);
    }
  });
  std::ranges::sort(found, {}, &Member::name);
  return found;
}

void Values::add_locals(const Frame& frame, std::vector<Member>& members) {
  std::set<std::string> seen;
  const RProc* scope = frame.call().proc;
  for (REnv* env = frame.env(mrb_); ruby::is_games_code(scope); scope = scope->upper) {
    const mrb_irep& irep = *scope->body.irep;
    const bool takes_one = irep.iseq[0] == OP_ENTER && PEEK_W(irep.iseq + 1) == MRB_ARGS_REQ(1);
    for (int i = 1; irep.lv != nullptr && i < irep.nlocals && i < MRB_ENV_LEN(env); ++i) {
      const char* unnamed = i == 1 && takes_one ? "it" : "";
      const std::string name = irep.lv[i - 1] != 0 ? mrb_sym_name(mrb_, irep.lv[i - 1]) : unnamed;
      if (name.empty() || name[0] == '*' || name[0] == '&' || !seen.insert(name).second) continue;
      roots_.add(env->stack[i]);
      members.push_back({name, env->stack[i], [this, env, i](mrb_value item) {
                           env->stack[i] = item;
                           mrb_write_barrier(mrb_, reinterpret_cast<RBasic*>(env));
                         }});
    }
    if (!MRB_PROC_ENV_P(scope)) break;
    env = scope->e.env;
  }
}

}  // namespace gmr::debugging
