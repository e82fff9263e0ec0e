#pragma once

#include "geometry/contact.hpp"
#include "modules/physics/pairs.hpp"

namespace gmr::physics {

// Turns the pairs that are due into enters, stays and exits.
class Events {
 public:
  // It may create, move and destroy anything, and may throw. An exit has no contact.
  using Deliver = FunctionRef<void(Area& area, const Listener& listener, Area& other,
                                   const std::optional<Contact>& contact)>;

  Events(Pairs& pairs, Depenetration& depenetration)
      : pairs_(pairs), depenetration_(depenetration) {}

  // Exits come first, then what bodies ran into, as they met it, and then the rest by age.
  void run(Index& index, Search& search, Deliver deliver);
  void trace(Tracer& tracer) const;

 private:
  struct Event {
    double time;
    std::uint64_t older_id;
    std::uint64_t younger_id;
    Pair::Id pair;
    int older;  // the side
    // For each side, the channels on which it now touches the other.
    std::array<Channels, 2> touching;
    Contact contact;  // the older area's
    // A fast body only passed through, so an exit follows even if neither moves again.
    bool passing;
  };

  void test(const Pairs::Due& due);
  bool touch(const Pair& pair, Event& event);
  void dispatch(const Event& event, const Deliver& deliver);
  void dispatch_to_side(const Event& event, int side, const Deliver& deliver);

  Pairs& pairs_;
  Depenetration& depenetration_;
  std::vector<Event> events_;
  std::size_t dispatched_ = 0;
  std::array<Ref<Area>, 2> dispatching_;
};

}  // namespace gmr::physics
