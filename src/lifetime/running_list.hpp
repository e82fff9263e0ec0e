#pragma once

#include <vector>

#include "base/prefetch.hpp"
#include "lifetime/running_things.hpp"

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

  // While a Walk exists, holes are not closed, so indices stay valid.
  class Walk {
   public:
    explicit Walk(RunningListBase& list) : list_(list), hold_(list.things_) {
      list.close_holes();
      if constexpr (checks_on) list.validate();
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
  void validate() const;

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
      prefetch_ahead_of(i);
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

 private:
  // A large list does not fit the cache, and waiting for each thing would take longer than its
  // work. A T opts in with `hot_bytes`, and `prefetch_parts()` for what it points to.
  void prefetch_ahead_of([[maybe_unused]] std::size_t slot) const {
    if constexpr (requires { T::hot_bytes; }) {
      constexpr std::size_t stride = 6;
      if (slot + 2 * stride >= slots_.size()) return;
      prefetch(slots_[slot + 2 * stride], T::hot_bytes);
      if (const Running* sooner = slots_[slot + stride])
        static_cast<const T*>(sooner)->prefetch_parts();
    }
  }
};

}  // namespace gmr
