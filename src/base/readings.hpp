#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"

namespace gmr {

// An answer that a game got from outside itself, and that differs from the last one on its subject.
struct Reading {
  std::string subject;
  // How often the frame had asked about the subject before.
  std::uint32_t turn = 0;
  std::shared_ptr<const std::string> answer;
  // The answer is the message of a file error.
  bool failed = false;
};

// Whatever a game learns from outside, other than its input, it asks through this: the clock, the
// saves, the machine. A recording keeps the answers, and a replay gives them again.
class Readings {
 public:
  // Starts the subjects that are scripts and assets. Only the timeline keeps those.
  static constexpr std::string_view source = "source ";

  // In a replay, gives the recorded answer. Otherwise, and if there is none, gives that of `ask`.
  // An Error from `ask` is an answer too, and is thrown each time.
  std::string read(std::string_view subject, FunctionRef<std::string()> ask);
  // The game has made this the answer, as by writing a file, so a recording need not hold it.
  void assume(std::string_view subject, std::string_view answer);
  // Makes the next answer on each subject that starts so a new one.
  void forget(std::string_view start);

  // The rest is for whoever drives the frames.

  void begin_frame(std::span<const Reading> recorded, bool replays);
  // Hears of each new answer, and says whether it has kept it.
  std::function<bool(const Reading&, bool replayed)> on_reading;
  // While this is false, `read` only asks.
  bool on = false;
  bool keeps_sources = false;

 private:
  struct Subject {
    Reading last;
    bool is_new = false;
    std::int64_t frame = 0;
    std::uint32_t turns = 0;
    // This frame's recorded answers that have not been reached, the next one last.
    std::vector<Reading> waiting;
  };

  Subject& find(std::string_view subject);

  std::map<std::string, Subject, std::less<>> subjects_;
  std::vector<Subject*> recorded_;
  std::int64_t frame_ = 0;
  bool replays_ = false;
};

}  // namespace gmr
