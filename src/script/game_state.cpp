#include "script/game_state.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/hash.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

#include "base/error.hpp"

extern "C" mrb_value mrb_f_global_variables(mrb_state* mrb, mrb_value self);

namespace gmr::ruby {
namespace {

using Found = GameState::Found;

std::string_view spelling(mrb_state* mrb, mrb_sym name) {
  mrb_int length = 0;
  const char* letters = mrb_sym_name_len(mrb, name, &length);
  return {letters, static_cast<std::size_t>(length)};
}

bool is_module(mrb_value value) { return mrb_class_p(value) || mrb_module_p(value); }

// With a module's constants, in no fixed order.
std::vector<Found> variables_of(mrb_state* mrb, mrb_value owner) {
  std::vector<Found> found;
  const auto add = [](mrb_state* /*mrb*/, mrb_sym name, mrb_value value, void* list) {
    static_cast<std::vector<Found>*>(list)->push_back({.value = value, .name = name});
    return 0;
  };
  mrb_iv_foreach(mrb, owner, add, &found);
  return found;
}

std::vector<Found> top_level(mrb_state* mrb) {
  std::vector<Found> found = variables_of(mrb, mrb_obj_value(mrb->object_class));
  const mrb_value globals = mrb_f_global_variables(mrb, mrb_nil_value());
  for (mrb_int i = 0; i < RARRAY_LEN(globals); ++i) {
    const mrb_sym name = mrb_symbol(RARRAY_PTR(globals)[i]);
    found.push_back({.value = mrb_gv_get(mrb, name), .name = name});
  }
  return found;
}

class Walk {
 public:
  Walk(mrb_state* mrb, std::size_t widest) : mrb_(mrb), widest_(widest) {}

  // The order of a table's symbols depends on what was loaded first, so they go by name.
  void add_variables(const std::vector<Found>& variables, int holder) {
    std::vector<std::pair<std::string, std::size_t>> order;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const mrb_value value = variables[i].value;
      const std::string_view name = spelling(mrb_, variables[i].name);
      const bool is_variable =
          name.starts_with('$') || (name.starts_with('@') && !name.starts_with("@__"));
      const bool is_container = !mrb_immediate_p(value) && !mrb_string_p(value);
      const bool is_constant = !name.empty() && name[0] >= 'A' && name[0] <= 'Z';
      if (is_variable ? !mrb_nil_p(value) : is_constant && is_container) {
        order.emplace_back(name, i);
      }
    }
    std::sort(order.begin(), order.end());
    for (const auto& [name, i] : order) {
      found.push_back({variables[i].value, holder, variables[i].name});
    }
  }

  void add_items(mrb_value array, int holder) {
    const auto count = std::min(static_cast<std::size_t>(RARRAY_LEN(array)), widest_);
    for (std::size_t i = 0; i < count; ++i) {
      found.push_back({RARRAY_PTR(array)[i], holder, 0, static_cast<int>(i)});
    }
  }

  void enter(int place) {
    const mrb_value value = found[place].value;
    if (mrb_immediate_p(value) || mrb_string_p(value) || !is_first_visit(value)) return;
    if (mrb_array_p(value) || mrb_type(value) == MRB_TT_STRUCT) return add_items(value, place);
    if (mrb_hash_p(value)) return add_entries(value, place);
    add_variables(variables_of(mrb_, value), place);
  }

  std::vector<Found> found;

 private:
  void add_entries(mrb_value hash, int holder) {
    struct Entries {
      Walk& walk;
      int holder;
      std::size_t count;
    } entries{*this, holder, 0};
    const auto add = [](mrb_state* /*mrb*/, mrb_value key, mrb_value value, void* data) {
      auto& [walk, place, count] = *static_cast<Entries*>(data);
      const auto index = static_cast<int>(count++);
      walk.found.push_back({key, place, 0, index});
      walk.found.push_back({value, place, mrb_symbol_p(key) ? mrb_symbol(key) : 0, index});
      return count < walk.widest_ ? 0 : 1;
    };
    mrb_hash_foreach(mrb_, mrb_hash_ptr(hash), add, &entries);
  }

  bool is_first_visit(mrb_value value) {
    RClass* type = is_module(value) ? mrb_class_ptr(value) : mrb_obj_class(mrb_, value);
    const auto [entry, is_new] = is_games_.try_emplace(type);
    if (is_new) {
      const mrb_value path = mrb_class_path(mrb_, type);
      const std::string_view name =
          mrb_string_p(path) ? std::string_view(RSTRING_PTR(path), RSTRING_LEN(path)) : "";
      entry->second = name != "GMR" && !name.starts_with("GMR::");
    }
    const bool is_top_level = mrb_ptr(value) == mrb_->object_class;
    return entry->second && !is_top_level && visited_.try_emplace(mrb_ptr(value)).second;
  }

  mrb_state* mrb_;
  std::size_t widest_;
  std::unordered_map<const void*, bool> is_games_;
  std::unordered_map<const void*, bool> visited_;
};

void erase_variables(mrb_state* mrb, mrb_value owner, std::vector<const void*>& done) {
  if (std::find(done.begin(), done.end(), mrb_ptr(owner)) != done.end()) return;
  done.push_back(mrb_ptr(owner));
  for (const Found& variable : variables_of(mrb, owner)) {
    const std::string name(spelling(mrb, variable.name));
    if (name.starts_with('@')) {
      mrb_iv_remove(mrb, owner, variable.name);
    } else if (is_module(variable.value) && !name.starts_with('_') &&
               std::string_view(mrb_class_name(mrb, mrb_class_ptr(variable.value)))
                   .starts_with("GMR::")) {
      erase_variables(mrb, variable.value, done);
    }
  }
}

}  // namespace

GameState::GameState(Vm& vm) : vm_(vm) {
  const Arena arena(vm.mrb());
  for (const Found& found : top_level(vm.mrb())) engines_names_.push_back(found.name);
  std::sort(engines_names_.begin(), engines_names_.end());
}

std::vector<Found> GameState::walk(mrb_value roots, std::size_t most, std::size_t widest) const {
  Walk walk(vm_.mrb(), widest);
  walk.add_items(roots, -1);
  walk.add_variables(variables_of(vm_.mrb(), vm_.main()), -1);
  std::vector<Found> games = top_level(vm_.mrb());
  std::erase_if(games, [&](const Found& found) {
    return std::binary_search(engines_names_.begin(), engines_names_.end(), found.name);
  });
  walk.add_variables(games, -1);
  for (std::size_t i = 0; i < walk.found.size() && walk.found.size() < most; ++i) {
    walk.enter(static_cast<int>(i));
  }
  return std::move(walk.found);
}

std::string GameState::path_to(const std::vector<Found>& walk, int place) const {
  const Found& found = walk[place];
  const std::string name(found.name != 0 ? spelling(vm_.mrb(), found.name) : "");
  if (found.holder < 0) {
    return name.empty() ? short_name(vm_.mrb(), mrb_obj_class(vm_.mrb(), found.value)) : name;
  }
  const std::string holder = path_to(walk, found.holder);
  if (name.empty()) return text(holder, "[", found.index, "]");
  if (mrb_hash_p(walk[found.holder].value)) return text(holder, "[:", name, "]");
  return name.starts_with('@') ? text(holder, ".", name.substr(1)) : text(holder, "::", name);
}

void GameState::erase() {
  mrb_state* mrb = vm_.mrb();
  for (const Found& found : top_level(mrb)) {
    if (std::binary_search(engines_names_.begin(), engines_names_.end(), found.name)) continue;
    if (spelling(mrb, found.name).starts_with('$')) {
      mrb_gv_set(mrb, found.name, mrb_nil_value());
    } else {
      mrb_iv_remove(mrb, mrb_obj_value(mrb->object_class), found.name);
    }
  }
  std::vector<const void*> done;
  erase_variables(mrb, vm_.main(), done);
  erase_variables(mrb, mrb_obj_value(vm_.module("")), done);
}

void Checksum::add(std::uint64_t word) {
  sum_ = (std::rotl(sum_, 29) ^ word) * 0x9E3779B97F4A7C15 + 1;
}

// Processors differ in the bits of a NaN.
void Checksum::add(double number) {
  add(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number));
}

void Checksum::add(std::string_view bytes) {
  constexpr std::size_t longest = 64;
  add(std::uint64_t{bytes.size()});
  for (const char byte : bytes.substr(0, longest))
    add(std::uint64_t{static_cast<std::uint8_t>(byte)});
}

void Checksum::add(mrb_state* mrb, mrb_value value) {
  const auto whole = [this](std::int64_t number) { add(static_cast<std::uint64_t>(number)); };
  switch (mrb_type(value)) {
    case MRB_TT_INTEGER: return whole(mrb_integer(value));
    case MRB_TT_FLOAT: return add(mrb_float(value));
    case MRB_TT_SYMBOL: return add(spelling(mrb, mrb_symbol(value)));
    case MRB_TT_STRING: return add(std::string_view(RSTRING_PTR(value), RSTRING_LEN(value)));
    case MRB_TT_ARRAY: return whole(RARRAY_LEN(value));
    case MRB_TT_HASH: return whole(mrb_hash_size(mrb, value));
    default: return whole(mrb_test(value) ? 1 : 0);
  }
}

}  // namespace gmr::ruby
