// Sorting, summing and searching, which mruby does in Ruby and games do in every frame.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/numeric.h>
#include <mruby/string.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>

#include "script/stdlib/divert.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

bool is_number(mrb_value value) { return mrb_integer_p(value) || mrb_float_p(value); }

// Whether `a` comes after `b`, by the block if there is one.
bool follows(mrb_state* mrb, mrb_value a, mrb_value b, mrb_value block) {
  if (mrb_nil_p(block) && mrb_type(a) == mrb_type(b)) {
    if (mrb_integer_p(a)) return mrb_integer(a) > mrb_integer(b);
    if (mrb_float_p(a) && mrb_float(a) > mrb_float(b)) return true;
    if (mrb_float_p(a) && mrb_float(a) <= mrb_float(b)) return false;
    if (mrb_string_p(a)) return mrb_str_cmp(mrb, a, b) > 0;
  }
  const int arena = mrb_gc_arena_save(mrb);
  const mrb_value pair[] = {a, b};
  const mrb_value order = mrb_nil_p(block)
                              ? mrb_funcall_argv(mrb, a, mrb_intern_lit(mrb, "<=>"), 1, &b)
                              : mrb_yield_argv(mrb, block, 2, pair);
  if (!is_number(order)) {
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "comparison of %T with %Y failed", a, b);
  }
  mrb_gc_arena_restore(mrb, arena);
  return mrb_as_float(mrb, order) > 0;
}

// A copy that no script can reach, so a comparison cannot change it under the sort.
mrb_value hidden_copy(mrb_state* mrb, mrb_value array) {
  const mrb_value copy = mrb_ary_new_from_values(mrb, RARRAY_LEN(array), RARRAY_PTR(array));
  mrb_basic_ptr(copy)->c = nullptr;
  return copy;
}

// A stable merge sort. The standard ones may run out of bounds when a comparison contradicts
// itself.
template <class Follows>
void merge_sort(std::span<std::size_t> order, std::size_t* spare, const Follows& follows) {
  if (order.size() < 2) return;
  const std::size_t half = order.size() / 2;
  merge_sort(order.first(half), spare, follows);
  merge_sort(order.subspan(half), spare, follows);
  if (order.size() > 2 && !follows(order[half - 1], order[half])) return;
  std::copy_n(order.begin(), half, spare);
  std::size_t left = 0;
  std::size_t right = half;
  for (std::size_t out = 0; left < half; ++out) {
    const bool take_right = right < order.size() && follows(spare[left], order[right]);
    order[out] = take_right ? order[right++] : spare[left++];
  }
}

mrb_value sorted(mrb_state* mrb, mrb_value items, mrb_value keys, mrb_value block) {
  const mrb_int count = RARRAY_LEN(keys);
  const auto size = static_cast<std::size_t>(count);
  auto* indices = static_cast<std::size_t*>(mrb_alloca(mrb, 2 * size * sizeof(std::size_t)));
  const std::span order(indices, size);
  std::iota(order.begin(), order.end(), 0);
  const mrb_value* key = RARRAY_PTR(keys);
  merge_sort(order, indices + size,
             [&](std::size_t a, std::size_t b) { return follows(mrb, key[a], key[b], block); });
  const mrb_value result = mrb_ary_new_capa(mrb, count);
  for (const std::size_t index : order) {
    mrb_ary_push(mrb, result, mrb_ary_entry(items, static_cast<mrb_int>(index)));
  }
  return result;
}

mrb_value array_sort(mrb_state* mrb, mrb_value self) {
  mrb_value block;
  mrb_get_args(mrb, "&", &block);
  const mrb_value items = hidden_copy(mrb, self);
  return sorted(mrb, items, items, block);
}

mrb_value array_sort_by_keys(mrb_state* mrb, mrb_value self) {
  const mrb_value keys = mrb_ensure_array_type(mrb, mrb_get_arg1(mrb));
  return sorted(mrb, self, hidden_copy(mrb, keys), mrb_nil_value());
}

// Of equal items, the first.
template <bool Greatest>
mrb_int extreme_index(mrb_state* mrb, mrb_value array, mrb_value block) {
  mrb_int best = 0;
  const int arena = mrb_gc_arena_save(mrb);
  for (mrb_int i = 1; i < RARRAY_LEN(array); ++i) {
    const mrb_value item = RARRAY_PTR(array)[i];
    const mrb_value rival = RARRAY_PTR(array)[best];
    mrb_gc_protect(mrb, item);
    mrb_gc_protect(mrb, rival);
    if (Greatest ? follows(mrb, item, rival, block) : follows(mrb, rival, item, block)) best = i;
    mrb_gc_arena_restore(mrb, arena);
  }
  return best;
}

template <bool Greatest>
mrb_value array_extreme_index(mrb_state* mrb, mrb_value self) {
  return mrb_int_value(mrb, extreme_index<Greatest>(mrb, self, mrb_nil_value()));
}

template <bool Greatest>
mrb_value array_extreme(mrb_state* mrb, mrb_value self) {
  mrb_value count = mrb_nil_value();
  mrb_value block = mrb_nil_value();
  mrb_get_args(mrb, "|o&", &count, &block);
  if (mrb_nil_p(count)) return mrb_ary_entry(self, extreme_index<Greatest>(mrb, self, block));
  const mrb_value items = hidden_copy(mrb, self);
  const mrb_value all = sorted(mrb, items, items, block);
  return mrb_funcall(mrb, Greatest ? mrb_funcall(mrb, all, "reverse!", 0) : all, "first", 1, count);
}

// Floats are added with what rounding loses kept apart, so that ten tenths make 1.0.
mrb_value array_sum(mrb_state* mrb, mrb_value self) {
  mrb_value total = mrb_get_arg1(mrb);
  double lost = 0;
  const int arena = mrb_gc_arena_save(mrb);
  for (mrb_int i = 0; i < RARRAY_LEN(self); ++i) {
    const mrb_value item = RARRAY_PTR(self)[i];
    if (!is_number(total) || !is_number(item)) {
      total = mrb_funcall_argv(mrb, total, mrb_intern_lit(mrb, "+"), 1, &item);
      mrb_gc_arena_restore(mrb, arena);
      mrb_gc_protect(mrb, total);
    } else if (mrb_integer_p(total) && mrb_integer_p(item)) {
      total = mrb_num_add(mrb, total, item);
    } else {
      const double a = mrb_as_float(mrb, total);
      const double b = mrb_as_float(mrb, item);
      const double sum = a + b;
      if (std::isfinite(sum)) lost += std::fabs(a) >= std::fabs(b) ? (a - sum) + b : (b - sum) + a;
      total = mrb_float_value(mrb, sum);
    }
  }
  return mrb_float_p(total) && lost != 0 ? mrb_float_value(mrb, mrb_float(total) + lost) : total;
}

mrb_value array_includes(mrb_state* mrb, mrb_value self) {
  const mrb_value wanted = mrb_get_arg1(mrb);
  for (mrb_int i = 0; i < RARRAY_LEN(self); ++i) {
    if (mrb_equal(mrb, RARRAY_PTR(self)[i], wanted)) return mrb_true_value();
  }
  return mrb_false_value();
}

// With `hash`, this makes [x, y] a quick key for a Hash.
mrb_value array_eql(mrb_state* mrb, mrb_value self) {
  const mrb_value other = mrb_get_arg1(mrb);
  if (!mrb_array_p(other) || RARRAY_LEN(self) != RARRAY_LEN(other)) return mrb_false_value();
  for (mrb_int i = 0; i < RARRAY_LEN(self); ++i) {
    if (!mrb_eql(mrb, RARRAY_PTR(self)[i], mrb_ary_entry(other, i))) return mrb_false_value();
  }
  return mrb_true_value();
}

mrb_value array_hash(mrb_state* mrb, mrb_value self) {
  std::uint64_t hash = 1;
  for (mrb_int i = 0; i < RARRAY_LEN(self); ++i) {
    mrb_value item = RARRAY_PTR(self)[i];
    if (!mrb_integer_p(item)) {
      item = mrb_funcall_argv(mrb, item, mrb_intern_lit(mrb, "hash"), 0, nullptr);
    }
    hash = (hash + static_cast<std::uint64_t>(mrb_as_int(mrb, item))) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return mrb_int_value(mrb, static_cast<mrb_int>(hash >> 1));
}

bool given_count(mrb_state* /*mrb*/, mrb_value /*self*/, std::span<const mrb_value> arguments) {
  return !arguments.empty();
}

bool is_empty(mrb_state* /*mrb*/, mrb_value self, std::span<const mrb_value> /*arguments*/) {
  return RARRAY_LEN(self) == 0;
}

}  // namespace

void open_array(mrb_state* mrb) {
  RClass* array = mrb->array_class;
  divert(mrb, array, {"*"}, is_empty, "__repeat_nothing");
  divert(mrb, array, {"pop"}, given_count, "__pop_several");
  mrb_define_method(mrb, array, "sort", array_sort, MRB_ARGS_BLOCK());
  mrb_define_method(mrb, array, "min", array_extreme<false>, MRB_ARGS_OPT(1) | MRB_ARGS_BLOCK());
  mrb_define_method(mrb, array, "max", array_extreme<true>, MRB_ARGS_OPT(1) | MRB_ARGS_BLOCK());
  mrb_define_method(mrb, array, "include?", array_includes, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, array, "eql?", array_eql, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, array, "hash", array_hash, MRB_ARGS_NONE());
  mrb_define_method(mrb, array, "__sum", array_sum, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, array, "__min_index", array_extreme_index<false>, MRB_ARGS_NONE());
  mrb_define_method(mrb, array, "__max_index", array_extreme_index<true>, MRB_ARGS_NONE());
  mrb_define_method(mrb, array, "__sort_by_keys", array_sort_by_keys, MRB_ARGS_REQ(1));
}

}  // namespace gmr::ruby
