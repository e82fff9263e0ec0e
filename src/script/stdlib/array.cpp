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

#include "script/stdlib/coercion.hpp"
#include "script/stdlib/divert.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

bool is_plain_number(mrb_value value) { return mrb_integer_p(value) || mrb_float_p(value); }

// Whether `a` comes after `b`, or with a `Sign` of -1 before it, by the block if there is one.
template <int Sign = 1>
bool follows(mrb_state* mrb, mrb_value a, mrb_value b, mrb_value block) {
  if (mrb_nil_p(block) && mrb_type(a) == mrb_type(b)) {
    const mrb_value later = Sign > 0 ? a : b;
    const mrb_value earlier = Sign > 0 ? b : a;
    if (mrb_integer_p(a)) return mrb_integer(later) > mrb_integer(earlier);
    if (mrb_float_p(a) && mrb_float(later) > mrb_float(earlier)) return true;
    if (mrb_float_p(a) && mrb_float(later) <= mrb_float(earlier)) return false;
    if (mrb_string_p(a)) return mrb_str_cmp(mrb, later, earlier) > 0;
  }
  const int arena = mrb_gc_arena_save(mrb);
  const mrb_value pair[] = {a, b};
  const mrb_value order = mrb_nil_p(block)
                              ? mrb_funcall_argv(mrb, a, mrb_intern_lit(mrb, "<=>"), 1, &b)
                              : mrb_yield_argv(mrb, block, 2, pair);
  const int sign = sign_of_order(mrb, order, a, b);
  mrb_gc_arena_restore(mrb, arena);
  return sign == Sign;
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
    if (follows<(Greatest ? 1 : -1)>(mrb, item, rival, block)) best = i;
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
    if (!is_plain_number(total) || !is_plain_number(item)) {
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

mrb_int count_argument(mrb_state* mrb, mrb_value array) {
  if (mrb_get_argc(mrb) > 1) mrb_argnum_error(mrb, mrb_get_argc(mrb), 0, 1);
  const mrb_int count = coerce_to_index(mrb, mrb_get_arg1(mrb));
  if (count < 0) mrb_raise(mrb, E_ARGUMENT_ERROR, "negative array size");
  return std::min(count, RARRAY_LEN(array));
}

template <bool Last>
mrb_value array_end(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) == 0) return mrb_ary_entry(self, Last ? -1 : 0);
  const mrb_int count = count_argument(mrb, self);
  return mrb_ary_new_from_values(mrb, count,
                                 RARRAY_PTR(self) + (Last ? RARRAY_LEN(self) - count : 0));
}

mrb_value array_pop(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) == 0) return mrb_ary_pop(mrb, self);
  const mrb_value taken = array_end<true>(mrb, self);
  mrb_check_frozen_value(mrb, self);
  const mrb_int left = RARRAY_LEN(self) - RARRAY_LEN(taken);
  ARY_SET_LEN(mrb_ary_ptr(self), left);
  return taken;
}

mrb_value array_shift(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) == 0) return mrb_ary_shift(mrb, self);
  const mrb_value taken = array_end<false>(mrb, self);
  mrb_check_frozen_value(mrb, self);
  for (mrb_int i = 0; i < RARRAY_LEN(taken); ++i) mrb_ary_shift(mrb, self);
  return taken;
}

mrb_value array_concat(mrb_state* mrb, mrb_value self) {
  mrb_check_frozen_value(mrb, self);
  const auto argument = [mrb](mrb_int index) {
    const mrb_value array = try_to_array(mrb, mrb_get_argv(mrb)[index]);
    return mrb_nil_p(array) ? mrb_ensure_array_type(mrb, mrb_get_argv(mrb)[index]) : array;
  };
  // Several are joined first, since this array may be among them.
  const bool one = mrb_get_argc(mrb) == 1;
  const mrb_value added = one ? argument(0) : mrb_ary_new(mrb);
  for (mrb_int i = 0; !one && i < mrb_get_argc(mrb); ++i) mrb_ary_concat(mrb, added, argument(i));
  mrb_ary_concat(mrb, self, added);
  return self;
}

// Grows the array as far as it must.
mrb_value array_fill_with(mrb_state* mrb, mrb_value self) {
  mrb_value value;
  mrb_int from = 0;
  mrb_int count = 0;
  mrb_get_args(mrb, "oii", &value, &from, &count);
  if (count <= 0) return self;
  if (from < 0 || count > INT32_MAX - from) mrb_raise(mrb, E_ARGUMENT_ERROR, "array size too big");
  if (from + count > RARRAY_LEN(self)) mrb_ary_resize(mrb, self, from + count);
  mrb_ary_modify(mrb, mrb_ary_ptr(self));
  std::fill_n(RARRAY_PTR(self) + from, count, value);
  return self;
}

// Like `slice!`, but makes no Array of what it removes.
mrb_value array_cut(mrb_state* mrb, mrb_value self) {
  mrb_int from = 0;
  mrb_int count = 0;
  mrb_get_args(mrb, "ii", &from, &count);
  return from < RARRAY_LEN(self) ? mrb_ary_splice(mrb, self, from, count, mrb_undef_value()) : self;
}

bool given_object(mrb_state* /*mrb*/, mrb_value /*self*/, std::span<const mrb_value> arguments) {
  return !arguments.empty() && mrb_object_p(arguments[0]);
}

// Whether the value of a `[]=` replaces a stretch of items, and may stand for several.
bool splices_object(mrb_state* /*mrb*/, mrb_value /*self*/, std::span<const mrb_value> arguments) {
  return arguments.size() > 1 && mrb_object_p(arguments.back()) &&
         (arguments.size() == 3 || mrb_range_p(arguments[0]));
}

bool holds_objects(mrb_state* /*mrb*/, mrb_value self, std::span<const mrb_value> /*arguments*/) {
  return std::any_of(RARRAY_PTR(self), RARRAY_PTR(self) + RARRAY_LEN(self),
                     [](mrb_value item) { return mrb_object_p(item); });
}

bool empty_or_given_object(mrb_state* mrb, mrb_value self, std::span<const mrb_value> arguments) {
  return RARRAY_LEN(self) == 0 || given_object(mrb, self, arguments);
}

}  // namespace

void open_array(mrb_state* mrb) {
  RClass* array = mrb->array_class;
  mrb_define_alias(mrb, array, "__join", "join");
  divert(mrb, array, {"join"}, holds_objects, "__join_objects", "s");
  divert(mrb, array, {"*"}, empty_or_given_object, "__repeat");
  divert(mrb, array, {"[]", "slice"}, given_object, "__slice_by_steps", "i");
  divert(mrb, array, {"[]="}, splices_object, "__splice_object", "i:-");
  convert_arguments(mrb, array, {"at", "delete_at", "rotate", "rotate!", "slice!"}, "i");
  convert_arguments(mrb, array, {"+", "replace"}, "a");
  mrb_define_method(mrb, array, "first", array_end<false>, MRB_ARGS_OPT(1));
  mrb_define_method(mrb, array, "last", array_end<true>, MRB_ARGS_OPT(1));
  mrb_define_method(mrb, array, "pop", array_pop, MRB_ARGS_OPT(1));
  mrb_define_method(mrb, array, "shift", array_shift, MRB_ARGS_OPT(1));
  mrb_define_method(mrb, array, "concat", array_concat, MRB_ARGS_ANY());
  mrb_define_method(mrb, array, "__fill_with", array_fill_with, MRB_ARGS_REQ(3));
  mrb_define_method(mrb, array, "__cut", array_cut, MRB_ARGS_REQ(2));
  mrb_define_method(mrb, array, "sort", array_sort, MRB_ARGS_BLOCK());
  mrb_define_method(mrb, array, "min", array_extreme<false>, MRB_ARGS_OPT(1) | MRB_ARGS_BLOCK());
  mrb_define_method(mrb, array, "max", array_extreme<true>, MRB_ARGS_OPT(1) | MRB_ARGS_BLOCK());
  mrb_define_method(mrb, array, "include?", array_includes, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, array, "__sum", array_sum, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, array, "__min_index", array_extreme_index<false>, MRB_ARGS_NONE());
  mrb_define_method(mrb, array, "__max_index", array_extreme_index<true>, MRB_ARGS_NONE());
  mrb_define_method(mrb, array, "__sort_by_keys", array_sort_by_keys, MRB_ARGS_REQ(1));
}

}  // namespace gmr::ruby
