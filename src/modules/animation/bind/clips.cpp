#include "modules/animation/animator.hpp"
#include "modules/animation/bind/animation.hpp"
#include "modules/animation/bind/sheets.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"
#include "script/values.hpp"

namespace gmr::ruby {
namespace {

struct Frames {
  std::vector<int> numbers;
};

// An animator of a sheet also takes an Array of names.
struct SheetFrames : Frames {
  std::vector<std::string> names;
};

struct SpriteAnimationDef : Grid {
  Frames frames;
  double fps = 12;
  bool loop = true;
};

struct AddOptions {
  SheetFrames frames;
  std::optional<double> fps;
  bool loop = true;
};

struct PlayOptions {
  Animator::Transition transition = Animator::Transition::immediate;
};

}  // namespace

// A Range, an Array or one number.
template <>
struct Convert<Frames> {
  static Frames from(mrb_state* mrb, mrb_value value) {
    if (mrb_integer_p(value)) return {{from_ruby<int>(mrb, value)}};
    if (mrb_array_p(value)) {
      check_count(RARRAY_LEN(value));
      return {from_ruby<std::vector<int>>(mrb, value)};
    }
    if (!mrb_range_p(value)) fail_type(mrb, value, "a Range or an Array of frames");
    const std::int64_t first = from_ruby<int>(mrb, mrb_range_beg(mrb, value));
    const std::int64_t last = from_ruby<int>(mrb, mrb_range_end(mrb, value));
    const std::int64_t end = mrb_range_excl_p(mrb, value) ? last : last + 1;
    check_count(end - first);
    Frames frames;
    for (std::int64_t i = first; i < end; ++i) frames.numbers.push_back(static_cast<int>(i));
    return frames;
  }

  static void check_count(std::int64_t count) {
    if (count <= FrameSequence::most_frames) return;
    fail(Fault::range, count, " frames are over the limit of ", FrameSequence::most_frames);
  }
};

template <>
struct Convert<SheetFrames> {
  static SheetFrames from(mrb_state* mrb, mrb_value value) {
    const mrb_value first = mrb_array_p(value) ? mrb_ary_entry(value, 0) : mrb_nil_value();
    if (!mrb_string_p(first) && !mrb_symbol_p(first))
      return {Convert<Frames>::from(mrb, value), {}};
    Convert<Frames>::check_count(RARRAY_LEN(value));
    SheetFrames frames;
    for (mrb_int i = 0; i < RARRAY_LEN(value); ++i)
      frames.names.emplace_back(name_from(mrb, mrb_ary_entry(value, i)));
    return frames;
  }
};

template <>
struct Names<Animator::Transition> {
  using T = Animator::Transition;
  static constexpr std::string_view what = "transition";
  static constexpr std::array list{Name<T>{"immediate", T::immediate},
                                   Name<T>{"finish_current", T::finish_current}};
};

template <>
struct Keywords<Grid> {
  static constexpr std::array list{keyword<&Grid::columns>("columns"),
                                   keyword<&Grid::frame_width>("frame_width"),
                                   keyword<&Grid::frame_height>("frame_height")};
};

template <>
struct Keywords<SpriteAnimationDef> {
  using D = SpriteAnimationDef;
  static constexpr std::array list{keyword<&D::frames>("frames").required(),
                                   keyword<&D::fps>("fps"),
                                   keyword<&D::loop>("loop"),
                                   keyword<&D::columns>("columns"),
                                   keyword<&D::frame_width>("frame_width"),
                                   keyword<&D::frame_height>("frame_height")};
};

template <>
struct Keywords<AddOptions> {
  static constexpr std::array list{keyword<&AddOptions::frames>("frames").required(),
                                   keyword<&AddOptions::fps>("fps"),
                                   keyword<&AddOptions::loop>("loop")};
};

template <>
struct Keywords<PlayOptions> {
  static constexpr std::array list{keyword<&PlayOptions::transition>("transition")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

class Clips final : public Subsystem, public ClipWorld {
 public:
  explicit Clips(Vm& vm)
      : ClipWorld(vm.service<RunningThings>(), vm.service<Timeline>(), vm.service<Log>()),
        vm_(vm),
        sheets_(vm, *this) {
    vm.service<Phases>().join("animation", [this](double /*dt*/) {
      playing.each_that_runs([this](Clip& clip) { clip.advance(timeline.seconds_for(clip)); });
    });
  }

  std::unique_ptr<Clip> new_clip(Sprite& sprite, SpriteAnimationDef def) {
    def.columns = def.columns.value_or(1);
    FrameSequence sequence = FrameSequence::even(def.frames.numbers);
    sequence.fps = not_negative(def.fps, "fps");
    sequence.loops = def.loop;
    return std::make_unique<Clip>(*this, make_target(sprite, def), std::move(sequence));
  }

  std::unique_ptr<Animator> new_animator(Sprite& sprite, const Grid& grid) {
    return std::make_unique<Animator>(*this, make_target(sprite, grid));
  }

  Animator& load_animator(const std::string& path, Transform& transform) {
    const auto [sheet, texture] = sheets_.load(path);
    Sprite& sprite = vm_.make<Sprite>(texture, transform);
    Animator& animator = vm_.make<Animator>(*this, make_target(sprite, {}));
    animator.set_sheet(sheet, texture);
    return animator;
  }

  void asset_changed(const std::string& path) override { sheets_.file_changed(path); }

 private:
  void advance(Timed& clip, double seconds) override { static_cast<Clip&>(clip).advance(seconds); }

  Clip& make_clip(std::shared_ptr<ClipTarget> target, FrameSequence sequence) override {
    return vm_.make<Clip>(*this, std::move(target), std::move(sequence));
  }

  void call(const Clip& clip, const ScriptValue& block, std::optional<int> frame) override {
    frame ? run_callback(vm_, clip, block, *frame) : run_callback(vm_, clip, block);
  }

  std::shared_ptr<ClipTarget> make_target(Sprite& sprite, const Grid& grid) {
    const ScriptValue owner = from_ruby<ScriptValue>(vm_.mrb(), vm_.caller_self());
    return std::make_shared<ClipTarget>(sprite, grid, things, owner);
  }

  Vm& vm_;
  Sheets sheets_;
};

void on_complete(Clip& clip, Block block) { clip.set_on_complete(block.value); }
void on_frame_change(Clip& clip, Block block) { clip.set_on_frame_change(block.value); }

std::string name_of(Vm& vm, mrb_value name) { return std::string(name_from(vm.mrb(), name)); }

void add(Animator& animator, Vm& vm, mrb_value name, const AddOptions& options) {
  const SheetFrames& frames = options.frames;
  if (frames.names.empty()) {
    animator.add(name_of(vm, name), frames.numbers, options.fps, options.loop);
  } else {
    animator.add(name_of(vm, name), frames.names, options.fps, options.loop);
  }
}
void show(Animator& animator, Vm& vm, mrb_value frame) {
  if (mrb_integer_p(frame)) return animator.show(from_ruby<int>(vm.mrb(), frame));
  animator.show(name_of(vm, frame));
}
void play(Animator& animator, Vm& vm, mrb_value name, PlayOptions options) {
  animator.play(name_of(vm, name), options.transition);
}
bool can_play(Animator& animator, Vm& vm, mrb_value name) {
  return animator.can_play(name_of(vm, name));
}
Clip* find_clip(Animator& animator, Vm& vm, mrb_value name) {
  return animator.find(name_of(vm, name));
}
void on_clip_complete(Animator& animator, Vm& vm, mrb_value name, Block block) {
  animator.clip(name_of(vm, name)).set_on_complete(block.value);
}
void allow_transition(Animator& animator, Vm& vm, mrb_value from, mrb_value to) {
  animator.allow_transition(name_of(vm, from), name_of(vm, to));
}
void allow_from_any(Animator& animator, Vm& vm, mrb_value to) {
  animator.allow_from_any(name_of(vm, to));
}

std::optional<Symbol> current(Animator& animator, Vm& vm) {
  const std::optional<std::string_view> name = animator.current();
  return name ? std::optional(Symbol{vm.symbol(*name)}) : std::nullopt;
}

std::vector<Symbol> names(Animator& animator, Vm& vm) {
  std::vector<Symbol> symbols;
  for (const std::string_view name : animator.names()) symbols.push_back({vm.symbol(name)});
  return symbols;
}

std::vector<std::string> frame_names(const Animator& animator) {
  std::vector<std::string> names;
  if (animator.sheet() == nullptr) return names;
  for (const SheetFrame& frame : animator.sheet()->frames) {
    if (!frame.name.empty()) names.push_back(frame.name);
  }
  return names;
}

std::vector<Symbol> slice_names(const Animator& animator, Vm& vm) {
  std::vector<Symbol> names;
  if (animator.sheet() == nullptr) return names;
  for (const SheetSlice& slice : animator.sheet()->slices) names.push_back({vm.symbol(slice.name)});
  return names;
}

template <class T, auto Part>
std::optional<T> slice_part(const Animator& animator, Vm& vm, mrb_value name) {
  const SheetSlice::Key* key = animator.slice(name_of(vm, name));
  if (key == nullptr) return std::nullopt;
  return key->*Part;
}

}  // namespace

std::unique_ptr<Subsystem> bind_clips(Vm& vm) {
  auto clips = std::make_unique<Clips>(vm);
  vm.provide(*clips);
  Class<Clip, Running>(vm, "SpriteAnimation")
      .also_named("Animation", "SpriteAnimation")
      .constructor<&Clips::new_clip>()
      .method<&Clip::play>("play")
      .method<&Clip::pause>("pause")
      .method<&Clip::stop>("stop")
      .method<&Clip::live>("playing?")
      .method<&Clip::complete>("complete?")
      .method<&Clip::persist_always>("persist")
      .method<&Clip::sprite>("sprite")
      .property<&Clip::frame, &Clip::set_frame>("frame")
      .property<&Clip::fps, &Clip::set_fps>("fps")
      .method<&Clip::loops>("loop?")
      .method<&Clip::set_loops>("loop=")
      .method<&on_complete>("on_complete")
      .method<&on_frame_change>("on_frame_change");

  Class<Animator>(vm, "Animator")
      .also_named("Animation", "Animator")
      .constructor<&Clips::new_animator>()
      .class_method<&Clips::load_animator>("load")
      .method<&add>("add")
      .method<&play>("play")
      .method<&Animator::stop>("stop")
      .method<&Animator::playing>("playing?")
      .method<&Animator::persist>("persist")
      .method<&Animator::sprite>("sprite")
      .method<&current>("current")
      .method<&names>("names")
      .method<&show>("show")
      .method<&frame_names>("frame_names")
      .method<&slice_names>("slice_names")
      .method<&slice_part<Rect, &SheetSlice::Key::bounds>>("slice")
      .method<&slice_part<Rect, &SheetSlice::Key::center>>("slice_center")
      .method<&slice_part<Vec2, &SheetSlice::Key::pivot>>("slice_pivot")
      .method<&can_play>("can_play?")
      .method<&find_clip>("[]")
      .method<&on_clip_complete>("on_complete")
      .method<&allow_transition>("allow_transition")
      .method<&allow_from_any>("allow_from_any");
  return clips;
}

}  // namespace gmr::bindings
