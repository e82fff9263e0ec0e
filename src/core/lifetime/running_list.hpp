#pragma once

#include <vector>

#include "core/lifetime/running_things.hpp"

namespace gmr {

class RunningListBase {
 public:
  explicit RunningListBase(RunningThings& things) : things_(things) {}
  RunningListBase(const RunningListBase&) = delete;
  RunningListBase& operator=(const RunningListBase&) = delete;
  ~RunningListBase();

  std::size_t size() const { return slots_.size() - holes_; }
  void remove(Running& thing);

 protected:
  void append(Running& thing);
  void close_holes();

  // Slots keep their places while one exists.
  class Walk {
   public:
    explicit Walk(RunningListBase& list) : list_(list), hold_(list.things_) {
      list.close_holes();
      ++list.walks_;
    }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    ~Walk() { --list_.walks_; }

   private:
    RunningListBase& list_;
    RunningThings::Hold hold_;
  };

  std::vector<Running*> slots_;

 private:
  RunningThings& things_;
  std::size_t holes_ = 0;
  int walks_ = 0;
};

// Things of one kind, in the order that they were added. It keeps none alive, a thing is in at most
// one list, and a thing leaves when it ends.
template <class T>
class RunningList : public RunningListBase {
 public:
  using RunningListBase::RunningListBase;

  void add(T& thing) { append(thing); }

  // `visit` may run scripts that start and end anything. It sees no thing added meanwhile.
  template <class Visit>
  void each(Visit visit) {
    const Walk walk(*this);
    for (std::size_t i = 0, count = slots_.size(); i < count; ++i) {
      Running* thing = slots_[i];
      if (thing != nullptr && !thing->doomed()) visit(static_cast<T&>(*thing));
    }
  }

  template <class Visit>
  void each_that_runs(Visit visit) {
    each([&](T& thing) {
      if (thing.runs()) visit(thing);
    });
  }
};

}  // namespace gmr
