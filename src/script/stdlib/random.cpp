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

Generator& shared(mrb_state* mrb) {
  return generator_of(mrb, mrb_iv_get(mrb, mrb_obj_value(mrb->kernel_module), shared_name(mrb)));
}

// The methods of Random work on an instance, and on the class itself.
Generator& own_or_shared(mrb_state* mrb, mrb_value self) {
  return mrb_class_p(self) ? shared(mrb) : generator_of(mrb, self);
}

// Drawn from the shared generator, so that a replay of a game makes the same Random.new.
mrb_int fresh_seed(mrb_state* mrb) { return shared(mrb).between(0, MRB_INT_MAX); }

mrb_int seed_argument(mrb_state* mrb) {
  mrb_int seed = 0;
  return mrb_get_args(mrb, "|i", &seed) == 1 ? seed : fresh_seed(mrb);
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
  const auto number = [&](mrb_value end) {
    return mrb_integer_p(end) || mrb_float_p(end) ? mrb_as_float(mrb, end) : std::nan("");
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
  const mrb_int count = mrb_test(limit) ? mrb_as_int(mrb, limit) : 0;
  if (count == 0) return mrb_float_value(mrb, shared(mrb).below_one());
  return mrb_int_value(mrb, shared(mrb).between(0, count > 0 ? count - 1 : -(count + 1)));
}

mrb_value random_rand(mrb_state* mrb, mrb_value self) {
  mrb_value limit;
  Generator& generator = own_or_shared(mrb, self);
  if (mrb_get_args(mrb, "|o", &limit) == 0) return mrb_float_value(mrb, generator.below_one());
  mrb_value result = mrb_nil_value();
  if (mrb_range_p(limit)) {
    result = in_range(mrb, generator, limit);
  } else if (mrb_integer_p(limit) && mrb_integer(limit) > 0) {
    result = mrb_int_value(mrb, generator.between(0, mrb_integer(limit) - 1));
  } else if (mrb_float_p(limit) && mrb_float(limit) > 0 && std::isfinite(mrb_float(limit))) {
    result = mrb_float_value(mrb, generator.below_one() * mrb_float(limit));
  }
  if (mrb_nil_p(result)) mrb_raisef(mrb, E_ARGUMENT_ERROR, "invalid argument - %!v", limit);
  return result;
}

mrb_value kernel_srand(mrb_state* mrb, mrb_value /*self*/) {
  const auto before = static_cast<mrb_int>(shared(mrb).seed());
  seed_random(mrb, static_cast<std::uint64_t>(seed_argument(mrb)));
  return mrb_int_value(mrb, before);
}

mrb_value random_new_seed(mrb_state* mrb, mrb_value /*self*/) {
  return mrb_int_value(mrb, fresh_seed(mrb));
}

mrb_value random_initialize(mrb_state* mrb, mrb_value self) {
  fill(mrb, self, Generator(static_cast<std::uint64_t>(seed_argument(mrb))));
  return self;
}

mrb_value random_initialize_copy(mrb_state* mrb, mrb_value self) {
  fill(mrb, self, Generator(generator_of(mrb, mrb_get_arg1(mrb))));
  return self;
}

mrb_value random_seed(mrb_state* mrb, mrb_value self) {
  return mrb_int_value(mrb, static_cast<mrb_int>(own_or_shared(mrb, self).seed()));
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

// Reads the `random:` keyword, and a count before it if one is wanted.
Generator& array_arguments(mrb_state* mrb, mrb_value* count) {
  const mrb_sym name = mrb_intern_lit(mrb, "random");
  mrb_value random;
  const mrb_kwargs keywords{1, 0, &name, &random, nullptr};
  if (count == nullptr) {
    mrb_get_args(mrb, ":", &keywords);
  } else {
    mrb_get_args(mrb, "|o:", count, &keywords);
  }
  return mrb_undef_p(random) ? shared(mrb) : own_or_shared(mrb, random);
}

mrb_value copy_of(mrb_state* mrb, mrb_value array) {
  return mrb_ary_new_from_values(mrb, RARRAY_LEN(array), RARRAY_PTR(array));
}

mrb_value shuffle(mrb_state* mrb, mrb_value array) {
  Generator& generator = array_arguments(mrb, nullptr);
  mrb_ary_modify(mrb, mrb_ary_ptr(array));
  mrb_value* items = RARRAY_PTR(array);
  for (mrb_int i = RARRAY_LEN(array) - 1; i > 0; --i) {
    std::swap(items[i], items[generator.between(0, i)]);
  }
  return array;
}

mrb_value shuffle_copy(mrb_state* mrb, mrb_value self) { return shuffle(mrb, copy_of(mrb, self)); }

mrb_value sample(mrb_state* mrb, mrb_value self) {
  mrb_value wanted = mrb_undef_value();
  Generator& generator = array_arguments(mrb, &wanted);
  if (mrb_undef_p(wanted)) {
    const mrb_int size = RARRAY_LEN(self);
    return size == 0 ? mrb_nil_value() : RARRAY_PTR(self)[generator.between(0, size - 1)];
  }
  mrb_int count = mrb_as_int(mrb, wanted);
  if (count < 0) mrb_raise(mrb, E_ARGUMENT_ERROR, "negative sample number");
  const mrb_value pool = copy_of(mrb, self);
  const mrb_int size = RARRAY_LEN(pool);
  if (count > size) count = size;
  mrb_value* items = RARRAY_PTR(pool);
  for (mrb_int i = 0; i < count; ++i) std::swap(items[i], items[generator.between(i, size - 1)]);
  return mrb_ary_resize(mrb, pool, count);
}

}  // namespace

void seed_random(mrb_state* mrb, std::uint64_t seed) { shared(mrb) = Generator(seed); }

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
  mrb_define_module_function(mrb, random, "bytes", random_bytes, MRB_ARGS_REQ(1));
  mrb_define_module_function(mrb, random, "seed", random_seed, MRB_ARGS_NONE());
  mrb_define_method(mrb, random, "initialize", random_initialize, MRB_ARGS_OPT(1));
  mrb_define_method(mrb, random, "initialize_copy", random_initialize_copy, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, random, "==", random_equal, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, mrb->array_class, "shuffle", shuffle_copy, MRB_ARGS_KEY(1, 0));
  mrb_define_method(mrb, mrb->array_class, "shuffle!", shuffle, MRB_ARGS_KEY(1, 0));
  mrb_define_method(mrb, mrb->array_class, "sample", sample, MRB_ARGS_OPT(1) | MRB_ARGS_KEY(1, 0));
}

}  // namespace gmr::ruby
