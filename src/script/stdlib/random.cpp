// Random, rand, shuffle and sample. The Mersenne Twister is turned into integers and floats as
// CRuby turns it, so a seed of up to 32 bits gives the numbers that it gives there.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/data.h>
#include <mruby/range.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include <bit>
#include <cmath>
#include <random>
#include <string>
#include <unordered_map>
#include <utility>

#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/parts.hpp"
#include "script/stdlib/stdlib.hpp"

namespace gmr::ruby {
namespace {

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : seed_(seed), twister_(static_cast<std::uint32_t>(seed)) {
    if (seed >> 32 == 0) return;
    std::seed_seq halves{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)};
    twister_.seed(halves);
  }

  bool operator==(const Generator&) const = default;
  std::uint64_t seed() const { return seed_; }
  std::uint64_t word() { return twister_(); }

  double below_one() {
    const std::uint64_t high = word() >> 5;
    return static_cast<double>(high << 26 | word() >> 6) * 0x1p-53;
  }

  // The top half of 64 random bits times 2^53 + 1.
  double up_to_one() {
    const std::uint64_t high = word();
    const std::uint64_t bits = high << 32 | word();
    const bool carry = (bits << 53) + bits < bits;
    return static_cast<double>((bits >> 11) + (carry ? 1 : 0)) * 0x1p-53;
  }

  // Draws again when the bits exceed the span, since a remainder would favour low numbers.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (span == 0) return low;
    const std::uint64_t mask = ~std::uint64_t{0} >> std::countl_zero(span);
    while (true) {
      std::uint64_t bits = span >> 32 == 0 ? 0 : word() << 32 & mask;
      if (bits > span) continue;
      bits |= word() & mask;
      if (bits <= span) return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + bits);
    }
  }

 private:
  std::uint64_t seed_;
  std::mt19937 twister_;
};

constexpr mrb_data_type generator_type{"Random", &mrb_free, nullptr};

Generator& generator_of(mrb_state* mrb, mrb_value random) {
  return *static_cast<Generator*>(mrb_data_get_ptr(mrb, random, &generator_type));
}

void fill(mrb_state* mrb, mrb_value random, const Generator& state) {
  if (DATA_PTR(random) == nullptr) {
    mrb_data_init(random, mrb_malloc(mrb, sizeof(Generator)), &generator_type);
  }
  new (DATA_PTR(random)) Generator(state);
}

// Without an @, the name is out of a script's reach.
mrb_sym shared_name(mrb_state* mrb) { return mrb_intern_lit(mrb, "rand"); }

mrb_value shared_instance(mrb_state* mrb) {
  return mrb_iv_get(mrb, mrb_obj_value(mrb->kernel_module), shared_name(mrb));
}

Generator& shared(mrb_state* mrb) { return generator_of(mrb, shared_instance(mrb)); }

// The methods of Random work on an instance, and on the class itself.
Generator& own_or_shared(mrb_state* mrb, mrb_value self) {
  return mrb_class_p(self) ? shared(mrb) : generator_of(mrb, self);
}

// Drawn from the shared generator, so that a replay of a game makes the same Random.new.
mrb_int fresh_seed(mrb_state* mrb) { return shared(mrb).between(0, MRB_INT_MAX); }

// A generator takes 64 bits of a big seed, so the instance keeps the whole.
mrb_sym big_seed_name(mrb_state* mrb) { return mrb_intern_lit(mrb, "seed"); }

mrb_value seed_of(mrb_state* mrb, mrb_value random) {
  const mrb_value big = mrb_iv_get(mrb, random, big_seed_name(mrb));
  return mrb_nil_p(big) ? mrb_int_value(mrb, static_cast<mrb_int>(generator_of(mrb, random).seed()))
                        : big;
}

void seed_from_argument(mrb_state* mrb, mrb_value random) {
  mrb_value seed;
  seed = mrb_get_args(mrb, "|o", &seed) == 1 ? coerce_to_integer(mrb, seed)
                                             : mrb_int_value(mrb, fresh_seed(mrb));
  std::uint64_t bits = low_64_bits(mrb, seed);
  if (mrb_bigint_p(seed)) bits ^= low_64_bits(mrb, mrb_bint_hash(mrb, seed)) * 0x9E3779B97F4A7C15;
  fill(mrb, random, Generator(bits));
  mrb_iv_set(mrb, random, big_seed_name(mrb), mrb_bigint_p(seed) ? seed : mrb_nil_value());
}

// At least 0 and less than `limit`, an Integer above 0 of any size.
mrb_value below(mrb_state* mrb, Generator& generator, mrb_value limit) {
  if (mrb_integer_p(limit)) return mrb_int_value(mrb, generator.between(0, mrb_integer(limit) - 1));
  const auto bits = static_cast<std::size_t>(mrb_bint_bit_length(limit));
  std::string digits(bits, '0');
  while (true) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < bits; ++i) {
      word = i % 32 == 0 ? generator.word() : word >> 1;
      digits[i] = mrb_digitmap[word & 1];
    }
    const mrb_value drawn = mrb_bint_new_str(mrb, digits.data(), static_cast<mrb_int>(bits), 2);
    if (mrb_bint_cmp(mrb, limit, drawn) > 0) return drawn;
  }
}

// Nil for an empty range.
mrb_value in_range(mrb_state* mrb, Generator& generator, mrb_value range) {
  const mrb_value first = mrb_range_beg(mrb, range);
  const mrb_value last = mrb_range_end(mrb, range);
  const bool open = mrb_range_excl_p(mrb, range);
  if (mrb_integer_p(first) && mrb_integer_p(last)) {
    const mrb_int low = mrb_integer(first);
    const mrb_int high = mrb_integer(last);
    if (open ? low >= high : low > high) return mrb_nil_value();
    return mrb_int_value(mrb, generator.between(low, open ? high - 1 : high));
  }
  if (is_integer(first) && is_integer(last)) {
    const mrb_value count =
        mrb_num_add(mrb, mrb_num_sub(mrb, last, first), mrb_fixnum_value(open ? 0 : 1));
    if (mrb_cmp(mrb, count, mrb_fixnum_value(0)) <= 0) return mrb_nil_value();
    return mrb_num_add(mrb, first, below(mrb, generator, count));
  }
  const auto number = [&](mrb_value end) {
    return is_integer(end) || mrb_float_p(end) ? mrb_as_float(mrb, end) : std::nan("");
  };
  const double low = number(first);
  const double span = number(last) - low;
  if (!std::isfinite(span)) {
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "rand needs a range of finite numbers, not %!v", range);
  }
  if (open ? span <= 0 : span < 0) return mrb_nil_value();
  // Kept apart from the sum, which some processors would fuse with it and round differently.
  const volatile double offset = (open ? generator.below_one() : generator.up_to_one()) * span;
  return mrb_float_value(mrb, low + offset);
}

mrb_value kernel_rand(mrb_state* mrb, mrb_value /*self*/) {
  mrb_value limit = mrb_nil_value();
  mrb_get_args(mrb, "|o", &limit);
  if (mrb_range_p(limit)) return in_range(mrb, shared(mrb), limit);
  const mrb_value count = mrb_test(limit) ? coerce_to_integer(mrb, limit) : mrb_fixnum_value(0);
  if (mrb_integer_p(count) && mrb_integer(count) == 0)
    return mrb_float_value(mrb, shared(mrb).below_one());
  return below(mrb, shared(mrb),
               is_negative(mrb, count) ? mrb_num_sub(mrb, mrb_fixnum_value(0), count) : count);
}

mrb_value random_rand(mrb_state* mrb, mrb_value self) {
  mrb_value limit;
  Generator& generator = own_or_shared(mrb, self);
  if (mrb_get_args(mrb, "|o", &limit) == 0) return mrb_float_value(mrb, generator.below_one());
  if (mrb_object_p(limit)) limit = coerce_to_integer(mrb, limit);
  mrb_value result = mrb_nil_value();
  if (mrb_range_p(limit)) {
    result = in_range(mrb, generator, limit);
  } else if (is_integer(limit) && mrb_cmp(mrb, limit, mrb_fixnum_value(0)) > 0) {
    result = below(mrb, generator, limit);
  } else if (mrb_float_p(limit) && mrb_float(limit) > 0 && std::isfinite(mrb_float(limit))) {
    result = mrb_float_value(mrb, generator.below_one() * mrb_float(limit));
  }
  if (mrb_nil_p(result)) mrb_raisef(mrb, E_ARGUMENT_ERROR, "invalid argument - %!v", limit);
  return result;
}

mrb_value kernel_srand(mrb_state* mrb, mrb_value /*self*/) {
  const mrb_value before = seed_of(mrb, shared_instance(mrb));
  mrb_gc_protect(mrb, before);
  seed_from_argument(mrb, shared_instance(mrb));
  return before;
}

mrb_value random_new_seed(mrb_state* mrb, mrb_value /*self*/) {
  return mrb_int_value(mrb, fresh_seed(mrb));
}

mrb_value random_initialize(mrb_state* mrb, mrb_value self) {
  seed_from_argument(mrb, self);
  return self;
}

mrb_value random_initialize_copy(mrb_state* mrb, mrb_value self) {
  fill(mrb, self, Generator(generator_of(mrb, mrb_get_arg1(mrb))));
  return self;
}

mrb_value random_seed(mrb_state* mrb, mrb_value self) {
  return seed_of(mrb, mrb_class_p(self) ? shared_instance(mrb) : self);
}

mrb_value random_equal(mrb_state* mrb, mrb_value self) {
  const void* other = mrb_data_check_get_ptr(mrb, mrb_get_arg1(mrb), &generator_type);
  return mrb_bool_value(other != nullptr &&
                        *static_cast<const Generator*>(other) == generator_of(mrb, self));
}

mrb_value random_bytes(mrb_state* mrb, mrb_value self) {
  mrb_int count = 0;
  mrb_get_args(mrb, "i", &count);
  if (count < 0 || count > INT32_MAX) mrb_raisef(mrb, E_ARGUMENT_ERROR, "invalid size %i", count);
  Generator& generator = own_or_shared(mrb, self);
  const mrb_value bytes = mrb_str_new(mrb, nullptr, count);
  std::uint64_t bits = 0;
  for (mrb_int i = 0; i < count; ++i) {
    bits = i % 4 == 0 ? generator.word() : bits >> 8;
    RSTRING_PTR(bytes)[i] = static_cast<char>(bits);
  }
  return bytes;
}

// Picks indices with what the `random:` keyword names: a Random, or any object with a `rand`.
class Picker {
 public:
  // Reads a count before the keyword if one is wanted.
  Picker(mrb_state* mrb, mrb_value* count) : mrb_(mrb) {
    const mrb_sym name = mrb_intern_lit(mrb, "random");
    const mrb_kwargs keywords{1, 0, &name, &random_, nullptr};
    if (count == nullptr) {
      mrb_get_args(mrb, ":", &keywords);
    } else {
      mrb_get_args(mrb, "|o:", count, &keywords);
    }
    if (mrb_undef_p(random_)) random_ = shared_instance(mrb);
    if (!mrb_object_p(random_)) generator_ = &own_or_shared(mrb, random_);
  }

  // Whether `between` runs a game's code.
  bool is_foreign() const { return generator_ == nullptr; }

  mrb_int between(mrb_int low, mrb_int high) {
    if (!is_foreign()) return generator_->between(low, high);
    mrb_state* mrb = mrb_;
    const mrb_int offset = coerce_to_index(
        mrb, mrb_funcall(mrb, random_, "rand", 1, mrb_fixnum_value(high - low + 1)));
    if (offset < 0 || offset > high - low) {
      mrb_raisef(mrb, E_RANGE_ERROR, "random number too %s %i", offset < 0 ? "small" : "big",
                 offset);
    }
    return low + offset;
  }

 private:
  mrb_state* mrb_;
  mrb_value random_{};
  Generator* generator_ = nullptr;
};

// Swaps each of some items with one that is picked. A game's `rand` cannot reach the array
// meanwhile.
void swap_picked(mrb_value array, Picker& picker, mrb_int count, bool from_end) {
  RClass* type = std::exchange(mrb_basic_ptr(array)->c,
                               picker.is_foreign() ? nullptr : mrb_basic_ptr(array)->c);
  const mrb_int last = RARRAY_LEN(array) - 1;
  mrb_value* items = RARRAY_PTR(array);
  for (mrb_int i = 0; i < count; ++i) {
    const mrb_int picked = from_end ? picker.between(0, last - i) : picker.between(i, last);
    std::swap(items[from_end ? last - i : i], items[picked]);
  }
  mrb_basic_ptr(array)->c = type;
}

mrb_value copy_of(mrb_state* mrb, mrb_value array) {
  return mrb_ary_new_from_values(mrb, RARRAY_LEN(array), RARRAY_PTR(array));
}

template <bool InPlace>
mrb_value shuffle(mrb_state* mrb, mrb_value self) {
  Picker picker(mrb, nullptr);
  const mrb_value items = InPlace && !picker.is_foreign() ? self : copy_of(mrb, self);
  mrb_ary_modify(mrb, mrb_ary_ptr(items));
  swap_picked(items, picker, RARRAY_LEN(items) - 1, true);
  if (InPlace) mrb_ary_replace(mrb, self, items);
  return InPlace ? self : items;
}

// Swaps as swap_picked does, but notes only the items that move, so a long array is not copied.
mrb_value sample_few(mrb_state* mrb, mrb_value self, Picker& picker, mrb_int count) {
  const mrb_int last = RARRAY_LEN(self) - 1;
  const mrb_value chosen = mrb_ary_new_capa(mrb, count);
  std::unordered_map<mrb_int, mrb_int> moved;
  const auto index_at = [&](mrb_int place) {
    return moved.try_emplace(place, place).first->second;
  };
  for (mrb_int i = 0; i < count; ++i) {
    const mrb_int picked = picker.between(i, last);
    mrb_ary_push(mrb, chosen, mrb_ary_entry(self, index_at(picked)));
    moved[picked] = index_at(i);
  }
  return chosen;
}

mrb_value sample(mrb_state* mrb, mrb_value self) {
  mrb_value wanted = mrb_undef_value();
  Picker picker(mrb, &wanted);
  if (mrb_undef_p(wanted)) {
    const mrb_int size = RARRAY_LEN(self);
    return size == 0 ? mrb_nil_value() : mrb_ary_entry(self, picker.between(0, size - 1));
  }
  mrb_int count = coerce_to_index(mrb, wanted);
  if (count < 0) mrb_raise(mrb, E_ARGUMENT_ERROR, "negative sample number");
  count = std::min(count, RARRAY_LEN(self));
  if (count < RARRAY_LEN(self) / 64) return sample_few(mrb, self, picker, count);
  const mrb_value pool = copy_of(mrb, self);
  swap_picked(pool, picker, count, false);
  return mrb_ary_resize(mrb, pool, count);
}

}  // namespace

void seed_random(mrb_state* mrb, std::uint64_t seed) {
  shared(mrb) = Generator(seed);
  mrb_iv_remove(mrb, shared_instance(mrb), big_seed_name(mrb));
}

std::uint64_t peek_random(mrb_state* mrb) { return Generator(shared(mrb)).word(); }

double random_unit(mrb_state* mrb) { return shared(mrb).below_one(); }

std::int64_t random_between(mrb_state* mrb, std::int64_t low, std::int64_t high) {
  return shared(mrb).between(low, high);
}

void open_random(mrb_state* mrb) {
  RClass* random = mrb_define_class(mrb, "Random", mrb->object_class);
  MRB_SET_INSTANCE_TT(random, MRB_TT_CDATA);
  const mrb_value instance = mrb_obj_value(mrb_data_object_alloc(mrb, random, nullptr, nullptr));
  fill(mrb, instance, Generator(std::random_device()()));
  mrb_iv_set(mrb, mrb_obj_value(mrb->kernel_module), shared_name(mrb), instance);

  mrb_define_module_function(mrb, mrb->kernel_module, "rand", kernel_rand, MRB_ARGS_OPT(1));
  mrb_define_module_function(mrb, mrb->kernel_module, "srand", kernel_srand, MRB_ARGS_OPT(1));
  mrb_define_class_method(mrb, random, "srand", kernel_srand, MRB_ARGS_OPT(1));
  mrb_define_class_method(mrb, random, "new_seed", random_new_seed, MRB_ARGS_NONE());
  mrb_define_module_function(mrb, random, "rand", random_rand, MRB_ARGS_OPT(1));
  mrb_define_module_function(mrb, random, "random_number", random_rand, MRB_ARGS_OPT(1));
  mrb_define_module_function(mrb, random, "bytes", random_bytes, MRB_ARGS_REQ(1));
  mrb_define_module_function(mrb, random, "seed", random_seed, MRB_ARGS_NONE());
  mrb_define_method(mrb, random, "initialize", random_initialize, MRB_ARGS_OPT(1));
  mrb_define_method(mrb, random, "initialize_copy", random_initialize_copy, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, random, "==", random_equal, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, mrb->array_class, "shuffle", shuffle<false>, MRB_ARGS_KEY(1, 0));
  mrb_define_method(mrb, mrb->array_class, "shuffle!", shuffle<true>, MRB_ARGS_KEY(1, 0));
  mrb_define_method(mrb, mrb->array_class, "sample", sample, MRB_ARGS_OPT(1) | MRB_ARGS_KEY(1, 0));
}

}  // namespace gmr::ruby
