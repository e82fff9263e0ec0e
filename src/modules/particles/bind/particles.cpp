#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/effects/draw_blocks.hpp"
#include "modules/particles/emitter.hpp"
#include "modules/transform/transform.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"
#include "script/subsystem.hpp"

namespace gmr::ruby {

// A number or a Range.
template <>
struct Convert<RandomRange> {
  static RandomRange from(mrb_state* mrb, mrb_value value) {
    if (mrb_range_p(value)) {
      const RRange* range = mrb_range_ptr(mrb, value);
      return {from_ruby<double>(mrb, RANGE_BEG(range)), from_ruby<double>(mrb, RANGE_END(range))};
    }
    if (!is_number(value)) fail_type(mrb, value, "a number or a Range");
    const double number = from_ruby<double>(mrb, value);
    return {number, number};
  }
  static mrb_value to(mrb_state* mrb, RandomRange span) {
    if (span.low == span.high) return to_ruby(mrb, span.low);
    return mrb_range_new(mrb, to_ruby(mrb, span.low), to_ruby(mrb, span.high), false);
  }
};

// One value or an Array of them.
template <class T>
struct Convert<OverLife<T>> {
  static OverLife<T> from(mrb_state* mrb, mrb_value value) {
    if (!mrb_array_p(value) || is_one_color(value)) return {{from_ruby<T>(mrb, value)}};
    OverLife<T> result{{}, static_cast<std::size_t>(RARRAY_LEN(value))};
    if (result.count == 0 || result.count > result.stops.size()) {
      fail(Fault::argument, "expected 1 to ", result.stops.size(), " values, got ", result.count);
    }
    for (std::size_t i = 0; i < result.count; ++i) {
      result.stops[i] = from_ruby<T>(mrb, RARRAY_PTR(value)[i]);
    }
    return result;
  }
  static mrb_value to(mrb_state* mrb, const OverLife<T>& value) {
    if (value.count == 1) return to_ruby(mrb, value.stops[0]);
    return to_ruby(mrb, std::vector<T>(value.stops.data(), value.stops.data() + value.count));
  }

 private:
  static bool is_one_color(mrb_value array) {
    return std::same_as<T, Color> && RARRAY_LEN(array) > 0 &&
           (mrb_integer_p(RARRAY_PTR(array)[0]) || mrb_float_p(RARRAY_PTR(array)[0]));
  }
};

struct EmitterOptions : EmitterDef {
  int burst = 0;
  std::optional<std::int64_t> seed;
};

struct BurstOptions {
  std::optional<Vec2> at;
  double angle = 0;
};

template <>
struct Keywords<BurstOptions> {
  static constexpr std::array list{keyword<&BurstOptions::at>("at"),
                                   keyword<&BurstOptions::angle>("angle")};
};

namespace {

template <auto Member>
auto get(const Emitter& emitter) {
  return emitter.def().*Member;
}

template <auto Member>
void set(Emitter& emitter, decltype(get<Member>(emitter)) value) {
  EmitterDef def = emitter.def();
  def.*Member = value;
  emitter.set_def(def);
}

// A keyword of `new` that is an accessor too.
struct Setting {
  Keyword keyword;
  mrb_func_t get;
  mrb_func_t set;
};

template <auto Member>
constexpr Setting setting(std::string_view name) {
  return {keyword<Member>(name), &method_thunk<Emitter, &get<Member>>,
          &method_thunk<Emitter, &set<Member>>};
}

using D = EmitterDef;
constexpr std::array settings{setting<&D::rate>("rate"),       setting<&D::duration>("duration"),
                              setting<&D::limit>("limit"),     setting<&D::life>("life"),
                              setting<&D::speed>("speed"),     setting<&D::angle>("angle"),
                              setting<&D::area>("area"),       setting<&D::radius>("radius"),
                              setting<&D::gravity>("gravity"), setting<&D::drag>("drag"),
                              setting<&D::local>("local"),     setting<&D::texture>("texture"),
                              setting<&D::size>("size"),       setting<&D::source>("source_rect"),
                              setting<&D::color>("color"),     setting<&D::alpha>("alpha"),
                              setting<&D::spin>("spin"),       setting<&D::rotation>("rotation"),
                              setting<&D::align>("align"),     setting<&D::blend>("blend"),
                              setting<&D::layer>("layer")};

}  // namespace

template <>
struct Keywords<EmitterOptions> {
  static constexpr auto list = [] {
    std::array<Keyword, settings.size() + 2> all{keyword<&EmitterOptions::burst>("burst"),
                                                 keyword<&EmitterOptions::seed>("seed")};
    for (std::size_t i = 0; i < settings.size(); ++i) all[i + 2] = settings[i].keyword;
    return all;
  }();
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

struct Particles final : Subsystem {
  explicit Particles(Vm& vm) : emitters(vm.service<RunningThings>()) {
    vm.provide(*this);
    vm.service<Phases>().join("particles", [this](double dt) {
      emitters.each_that_runs([dt](Emitter& emitter) { emitter.step(dt); });
    });
  }

  RunningList<Emitter> emitters;
  // The seed of the last emitter that was given none. They count down, away from a game's own.
  std::uint64_t last_seed = 0;
};

// An emitter that nothing refers to cannot be drawn, so nothing need hold it.
void run(Emitter& emitter, Vm& vm) {
  if (emitter.live()) return;
  emitter.set_held(false);
  start_running(vm, emitter);
  vm.service<Particles>().emitters.add(emitter);
}

std::unique_ptr<Emitter> create(Vm& vm, Particles& particles, Transform& transform,
                                const EmitterOptions& options) {
  const std::uint64_t seed = options.seed ? *options.seed : --particles.last_seed;
  auto emitter = std::make_unique<Emitter>(transform, options, seed);
  emitter->burst(options.burst);
  run(*emitter, vm);
  return emitter;
}

void start(Emitter& emitter, Vm& vm) {
  emitter.start();
  run(emitter, vm);
}

void burst(Emitter& emitter, Vm& vm, int count, BurstOptions options) {
  emitter.burst(count, options.at, options.angle);
  run(emitter, vm);
}

void draw(const Emitter& emitter, Graphics& graphics, DrawBlocks& blocks) {
  const std::optional<Blend> blend = emitter.def().blend;
  if (!blend) return emitter.draw(graphics);
  const DrawBlocks::Id block = blocks.begin_blend(*blend);
  try {
    emitter.draw(graphics);
  } catch (const Error&) {
    blocks.end(block);
    throw;
  }
  blocks.end(block);
}

void destroy(Emitter& emitter) { emitter.end(); }

}  // namespace

std::unique_ptr<Subsystem> bind_particles(Vm& vm) {
  Class<Emitter, Running> table(vm, "Emitter");
  table.constructor<&create>()
      .property<&Emitter::transform, &Emitter::set_transform>("transform")
      .method<&start>("start")
      .method<&Emitter::stop>("stop")
      .method<&Emitter::emitting>("emitting?")
      .method<&burst>("burst")
      .method<&Emitter::clear>("clear")
      .method<&Emitter::count>("count")
      .method<&draw>("draw")
      .method<&destroy>("destroy");
  for (const auto& [keyword, get, set] : settings) {
    table.raw_method(keyword.name, get).raw_method(text(keyword.name, "="), set);
  }
  return std::make_unique<Particles>(vm);
}

}  // namespace gmr::bindings
