#include "devtools/testing/test_history.hpp"

#include <utility>

namespace gmr {
namespace {

// Gives a variable a value until the end of a block, however that is left.
template <class T>
class Setting {
 public:
  Setting(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { variable_ = before_; }

 private:
  T& variable_;
  T before_;
};

}  // namespace

void play_test_frame(Engine& engine, const FrameRecord& record) {
  std::vector<InputEvent> events;
  for (const InputEvent& event : record.events) {
    if (!engine.surroundings().desktop.take(event)) events.push_back(event);
  }
  engine.frame_or_raise(record.dt, events);
}

TestHistory::TestHistory(Host& host, const EngineDef& def, std::unique_ptr<Engine>& engine,
                         std::function<void()> load_test)
    : host_(host),
      def_(def),
      engine_(engine),
      load_test_(std::move(load_test)),
      journal_(def.project.data_folder) {
  history_.add({});
  host.readings.on = true;
  host.readings.on_reading = [this](const Reading& reading, bool /*replayed*/) {
    if (!host_.saves.on) history_.at(history_.size()).readings.push_back(reading);
    return true;
  };
  host.saves.before_change = [this](const std::string& path) {
    if (host_.readings.on) journal_.note(path, frames());
  };
}

TestHistory::~TestHistory() {
  host_.readings = {};
  host_.saves = {};
}

void TestHistory::play(const FrameRecord& record) {
  if (replayed_ >= 0) return replay_next();
  history_.add(record);
  const Setting records(host_.readings.on, !history_.has_stopped());
  host_.readings.begin_frame({}, false);
  play_test_frame(*engine_, record);
  if (!history_.has_stopped()) history_.at(history_.size()).checksum = engine_->checksum();
}

void TestHistory::rewind(mrb_value test, std::int64_t count) {
  if (history_.has_stopped()) fail(Fault::state, "rewind: ", history_.flaw()->reason);
  if (replayed_ >= 0) fail(Fault::state, "rewind cannot be called from setup");
  const std::int64_t most = frames() - frames_in_setup_;
  if (count < 0 || count > most) {
    fail(Fault::argument, "rewind: the frames must be from 0 to the ", most,
         " that the test has played, got ", count);
  }
  if (count == 0) return;
  const std::int64_t last = frames() - count;
  history_.cut_after(last + 1);
  replay_to(last, test);
  journal_.roll_back(last, host_.saves);
}

void TestHistory::replay_to(std::int64_t last, mrb_value test) {
  std::string* const capture = engine_->vm().service<Log>().capture;
  host_.window.reset();
  host_.desktop = {};
  host_.saves.copies.clear();
  const Setting sandboxed(host_.saves.on, true);
  const Setting records(host_.readings.on, true);
  host_.readings.begin_frame(history_.at(1).readings, true);
  host_.readings.forget("");

  engine_ = std::make_unique<Engine>(host_, def_, std::move(engine_));
  ruby::Vm& vm = engine_->vm();
  std::string unheard;
  vm.service<Log>().capture = capture;
  const Setting quiet(vm.service<Log>().capture, &unheard);
  engine_->start();
  if (engine_->error()) {
    fail(Fault::state, "rewind: the game did not start again: ", engine_->error()->to_text());
  }
  host_.readings.on = false;
  const Setting replaying(replayed_, std::int64_t{0});
  load_test_();
  ruby::call(vm, vm.module("Internal::TestKit"), "set_up", test);
  while (replayed_ < last) {
    replay_next();
    unheard.clear();
  }
}

void TestHistory::replay_next() {
  if (replayed_ == frames()) fail(Fault::state, "rewind: setup plays more frames than it did");
  const FrameRecord& record = history_.at(++replayed_ + 1);
  const Setting records(host_.readings.on, true);
  host_.readings.begin_frame(record.readings, true);
  // A frame that raised has no checksum, and raises again.
  engine_->vm().protect([&] { play_test_frame(*engine_, record); });
  if (!record.checksum || *record.checksum == engine_->checksum()) return;
  history_.cut_after(replayed_ + 1);
  fail(Fault::state, "rewind: frame ", replayed_, " does not come out as it did. Only `setup` and",
       " input are repeated, so by then the test must not have changed the game in another way");
}

}  // namespace gmr
