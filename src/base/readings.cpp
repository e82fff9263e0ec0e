#include "base/readings.hpp"

#include <utility>

#include "base/error.hpp"

namespace gmr {

Readings::Subject& Readings::find(std::string_view subject) {
  const auto known = subjects_.find(subject);
  return known != subjects_.end() ? known->second : subjects_[std::string(subject)];
}

void Readings::begin_frame(std::span<const Reading> recorded, bool replays) {
  // A game that has been edited may not ask as often, and must still get the later answers.
  for (Subject* subject : recorded_) {
    if (subject->waiting.empty()) continue;
    subject->last = subject->waiting.front();
    subject->is_new = true;
    subject->waiting.clear();
  }
  recorded_.clear();
  ++frame_;
  replays_ = replays;
  for (std::size_t i = recorded.size(); replays && i-- > 0;) {
    recorded_.emplace_back(&find(recorded[i].subject))->waiting.push_back(recorded[i]);
  }
}

std::string Readings::read(std::string_view subject, FunctionRef<std::string()> ask) {
  if (!on || (!keeps_sources && subject.starts_with(source))) return ask();
  Subject& known = find(subject);
  if (std::exchange(known.frame, frame_) != frame_) known.turns = 0;
  const std::uint32_t turn = known.turns++;
  for (; !known.waiting.empty() && known.waiting.back().turn <= turn; known.waiting.pop_back()) {
    known.last = known.waiting.back();
    known.is_new = true;
  }

  const bool replayed = replays_ && known.last.answer != nullptr;
  if (!replayed) {
    std::string answer;
    bool failed = false;
    try {
      answer = ask();
    } catch (const Error& error) {
      if (error.fault() != Fault::file) throw;
      answer = error.what();
      failed = true;
    }
    if (known.last.answer == nullptr || *known.last.answer != answer ||
        known.last.failed != failed) {
      known.last.answer = std::make_shared<const std::string>(std::move(answer));
      known.last.failed = failed;
      known.is_new = true;
    }
  }

  const std::shared_ptr<const std::string> answer = known.last.answer;
  if (std::exchange(known.is_new, false) && on_reading &&
      !on_reading({std::string(subject), turn, answer, known.last.failed}, replayed)) {
    known.last.answer = nullptr;
  }
  if (known.last.failed) throw Error(Fault::file, *answer);
  return *answer;
}

void Readings::assume(std::string_view subject, std::string_view answer) {
  if (!on) return;
  Subject& known = find(subject);
  known.last = {.answer = std::make_shared<const std::string>(answer)};
  known.is_new = false;
}

void Readings::forget(std::string_view start) {
  for (auto it = subjects_.lower_bound(start); it != subjects_.end(); ++it) {
    if (!it->first.starts_with(start)) break;
    it->second.last = {};
  }
}

}  // namespace gmr
