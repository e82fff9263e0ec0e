#include <utility>

#include "lifetime/running_list.hpp"
#include "modules/animation/timing.hpp"
#include "modules/graphics/effects/draw_blocks.hpp"
#include "modules/sequences/sequence.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"
#include "script/subsystem.hpp"

// Decides when each sequence goes on, so that one which waits runs no Ruby.

namespace gmr::ruby {

struct SequenceOptions {
  bool unscaled = false;
};

template <>
struct Keywords<SequenceOptions> {
  static constexpr std::array list{keyword<&SequenceOptions::unscaled>("unscaled")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

class Sequences;

class ScriptSequence final : public Sequence {
 public:
  explicit ScriptSequence(Sequences& sequences) : sequences_(sequences) {}

  // How deep in drawing blocks its script was when it last went on.
  std::size_t drawing_depth = 0;

 private:
  void on_end() override;

  Sequences& sequences_;
};

class Sequences final : public Subsystem, public Traceable, Timeline::Stepper {
 public:
  explicit Sequences(Vm& vm)
      : vm_(vm),
        things_(vm.service<RunningThings>()),
        timeline_(vm.service<Timeline>()),
        resume_(Symbol{vm.symbol("__resume")}),
        timed_(things_),
        awaiting_(things_) {
    vm.service<Phases>().join("sequences", [this](double /*dt*/) { step(); });
  }

  ScriptSequence& start(SequenceOptions options, Block block) {
    auto& sequence = vm_.make<ScriptSequence>(*this);
    sequence.unscaled = options.unscaled;
    call(vm_, sequence, "__prepare", block.value);
    start_running(vm_, sequence);
    resume(sequence);
    return sequence;
  }

  void wait_seconds(ScriptSequence& sequence, double seconds) {
    check_can_wait(sequence);
    sequence.wait_seconds(seconds);
    timed_.add(sequence);
    timeline_.note_start(sequence, *this, seconds > 0);
  }

  void wait_frame(ScriptSequence& sequence) {
    check_can_wait(sequence);
    sequence.wait_frame();
    timed_.add(sequence);
    timeline_.note_start(sequence, *this, false);
  }

  bool wait_for(ScriptSequence& sequence, const std::vector<Running*>& things) {
    check_can_wait(sequence);
    if (!sequence.wait_for(things, timeline_)) return false;
    awaiting_.add(sequence);
    return true;
  }

  void ended(ScriptSequence& sequence) {
    sequence.stop_waiting();
    const RunningThings::Enter enter(things_, sequence);
    const Arena arena(vm_.mrb());
    const bool replaced = reloading_ && !things_.reload().under_way();
    call(vm_, sequence, replaced ? "__replaced" : "__unwind");
  }

  // For an error that would otherwise stop a scene halfway through ending its things.
  void raise_later(const ScriptValue& error) {
    if (!late_error_) late_error_ = error;
  }

  void will_reload() override { reloading_ = true; }
  void reloaded() override { reloading_ = false; }
  void trace(Tracer& tracer) const override { tracer.mark(late_error_); }

 private:
  void step() {
    reloading_ = false;
    if (late_error_) mrb_exc_raise(vm_.mrb(), to_ruby(vm_.mrb(), std::exchange(late_error_, {})));

    timed_.each_that_runs([this](ScriptSequence& sequence) {
      if (sequence.wait() != Sequence::Wait::frame) {
        advance(sequence, timeline_.seconds_for(sequence));
      } else if (timeline_.frames_since_start(sequence) > 0) {
        resume(sequence);
      }
    });
    // One that goes on may end what another awaits, or start something that ends in this frame.
    bool any_went_on = true;
    for (int round = 0; any_went_on && round < most_catching_up; ++round) {
      timeline_.catch_up();
      any_went_on = false;
      awaiting_.each_that_runs([&](ScriptSequence& sequence) {
        if (sequence.wait() != Sequence::Wait::things) return;
        const std::optional<double> share = sequence.check_awaited(timeline_);
        if (!share) return;
        any_went_on = true;
        const Timeline::Backdate backdate(timeline_, sequence, Timeline::Backdate::Share{*share});
        resume(sequence);
      });
    }
    timeline_.catch_up();
  }

  void advance(Timed& thing, double seconds) override {
    auto& sequence = static_cast<ScriptSequence&>(thing);
    if (sequence.wait() != Sequence::Wait::seconds) return;
    if (const std::optional<double> overshoot = sequence.count_down(seconds)) {
      const Timeline::Backdate backdate(timeline_, sequence, *overshoot);
      resume(sequence);
    }
  }

  // A script that has moved to another scope asks to go on at once, inside that one.
  void resume(ScriptSequence& sequence) {
    const Arena arena(vm_.mrb());
    for (bool again = true; again;) {
      sequence.stop_waiting();
      sequence.drawing_depth = drawing_depth();
      const RunningThings::Enter enter(things_, sequence);
      again = mrb_test(call(vm_, sequence, resume_));
    }
    // It called Fiber.yield itself.
    if (sequence.live() && sequence.wait() == Sequence::Wait::none) wait_frame(sequence);
  }

  std::size_t drawing_depth() const {
    return vm_.service<DrawBlocks>().depth() + (vm_.service<Graphics>().in_camera() ? 1 : 0);
  }

  // A block that was left open would take in the rest of the frame's drawing.
  void check_can_wait(const ScriptSequence& sequence) const {
    if (!sequence.live()) fail(Fault::state, "this sequence has ended");
    if (drawing_depth() <= sequence.drawing_depth) return;
    fail(Fault::state, "a sequence cannot wait inside a camera, canvas or other drawing block");
  }

  Vm& vm_;
  RunningThings& things_;
  Timeline& timeline_;
  Symbol resume_;
  RunningList<ScriptSequence> timed_;
  RunningList<ScriptSequence> awaiting_;
  ScriptValue late_error_;
  // From before a reload's scripts until it has ended the things that they replace.
  bool reloading_ = false;
};

void ScriptSequence::on_end() { sequences_.ended(*this); }

void wait_seconds(ScriptSequence& sequence, Sequences& all, double seconds) {
  all.wait_seconds(sequence, seconds);
}
void wait_frame(ScriptSequence& sequence, Sequences& all) { all.wait_frame(sequence); }
bool wait_for(ScriptSequence& sequence, Sequences& all, const std::vector<Running*>& things) {
  return all.wait_for(sequence, things);
}
double frame_seconds(ScriptSequence& sequence, Timeline& timeline) {
  return timeline.frame_seconds(sequence);
}

}  // namespace

std::unique_ptr<Subsystem> bind_sequences(Vm& vm) {
  auto sequences = std::make_unique<Sequences>(vm);
  vm.provide(*sequences);
  Class<ScriptSequence, Running>(vm, "Sequence")
      .class_method<&Sequences::start>("start")
      .class_method<&Sequences::raise_later>("__raise_later")
      .method<&ScriptSequence::live>("active?")
      .method<&ScriptSequence::end>("__end")
      .method<&wait_seconds>("__wait_seconds")
      .method<&wait_frame>("__wait_frame")
      .method<&wait_for>("__wait_for")
      .method<&frame_seconds>("__frame_seconds");
  return sequences;
}

}  // namespace gmr::bindings
