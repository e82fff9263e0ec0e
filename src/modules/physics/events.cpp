#include "modules/physics/events.hpp"

#include <tuple>

#include "base/prefetch.hpp"
#include "modules/physics/body.hpp"

namespace gmr::physics {
namespace {

// Times within a frame, which runs from 0 to 1.
constexpr double before_all = -1;
constexpr double frame_end = 1;

// A body stops at a solid's surface, and that counts as touching it.
bool stops_at(const Area& area, const Area& other) {
  return area.body() != nullptr && other.solid();
}

// The same goes for a rigid body, which rests within its skin of a solid or of another.
double skin_against(const Area& area, const Area& other) {
  return other.solid() || other.rigid() != nullptr ? area.skin() : 0;
}

// What hangs from a body's own transform went along with it.
bool is_swept_past(const Area& area, const Area& other) {
  return area.has_trail && area.body()->is_where_it_stopped() &&
         !other.anchor->is_at_or_below(*area.anchor);
}

// When, in this frame, a body's trail first met the other area, which may be a body too.
std::optional<Impact> impact_on_trail(Area& area, Area& other, double distance) {
  const std::span<const Vec2> trail = area.body()->trail();
  const Vec2 others_move = other.body() != nullptr ? other.body()->last_move() : Vec2{};
  double length = 0;
  for (std::size_t i = 1; i < trail.size(); ++i) length += trail[i].distance_to(trail[i - 1]);
  double time = 0;
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const double span = trail[i].distance_to(trail[i - 1]) / length;
    const Vec2 from = trail[i - 1] + others_move * (1 - time);
    const Vec2 travel = trail[i] - trail[i - 1] - others_move * span;
    auto impact = first_impact(area.world_shape(), from, travel, other.world_shape(), distance);
    if (impact) {
      impact->share = time + impact->share * span;
      return impact;
    }
    time += span;
  }
  return std::nullopt;
}

}  // namespace

void Events::run(Index& index, Search& search, Deliver deliver) {
  // If a callback raised in the last frame, these events were never dispatched. Test their pairs
  // again.
  for (; dispatched_ < events_.size(); ++dispatched_) pairs_.make_due(events_[dispatched_].pair);
  events_.clear();
  index.settle();
  const std::vector<Pairs::Due>& due = pairs_.take_due(index, search);
  for (std::size_t i = 0; i < due.size(); ++i) {
    for (const int side : {0, 1}) {
      const auto area_in = [&](std::size_t ahead) -> Area& {
        return pairs_[due[std::min(i + ahead, due.size() - 1)].id].area(side);
      };
      prefetch(&area_in(4), sizeof(Area));
      prefetch(&area_in(2).transform(), sizeof(Transform));
    }
    test(due[i]);
  }
  std::sort(events_.begin(), events_.end(), [](const Event& a, const Event& b) {
    return std::tie(a.time, a.older_id, a.younger_id) < std::tie(b.time, b.older_id, b.younger_id);
  });
  for (dispatched_ = 0; dispatched_ < events_.size(); ++dispatched_)
    dispatch(events_[dispatched_], deliver);
  dispatching_ = {};
}

// The older area is always the first operand, since another order could round differently.
void Events::test(const Pairs::Due& due) {
  Pair& pair = pairs_[due.id];
  const int older = pair.area(0).id() < pair.area(1).id() ? 0 : 1;
  Area& a = pair.area(older);
  Area& b = pair.area(1 - older);
  Event event{frame_end, a.id(), b.id(), due.id, older, {}, {}, false};
  if (due.boxes_touch && !a.ignores(b)) {
    event.touching[older] = a.channels_for(b);
    event.touching[1 - older] = b.channels_for(a);
  }
  if ((event.touching[0] | event.touching[1]) == 0 || !touch(pair, event)) {
    event.touching = {};
    event.time = before_all;
  }
  pair.steady = event.time != before_all && a.runs() && b.runs();
  const auto has_news = [&](int side) {
    const Area& area = pair.area(side);
    const Channels now = event.touching[side];
    return (now != pair.entered[side] || (now & area.staying_channels()) != 0) && area.runs();
  };
  if (!has_news(0) && !has_news(1)) return;

  const bool wants_contact = (event.touching[older] != 0 && a.wants_contacts()) ||
                             (event.touching[1 - older] != 0 && b.wants_contacts());
  if (wants_contact && event.contact == Contact{}) {
    event.contact = contact_between(a.world_shape(), b.world_shape(), depenetration_);
  }
  events_.push_back(event);
}

// Says whether the two touch. If they do so without overlapping, it fills in the contact.
bool Events::touch(const Pair& pair, Event& event) {
  Area& a = pair.area(event.older);
  Area& b = pair.area(1 - event.older);
  const WorldShape& shape = a.world_shape();
  const WorldShape& other = b.world_shape();
  const bool stops = stops_at(a, b) || stops_at(b, a);
  const auto slop = [&] { return slop_for(a.body() != nullptr ? shape.bounds() : other.bounds()); };

  bool touches = overlap(shape, other);
  const double skin = std::max(skin_against(a, b), skin_against(b, a));
  if (!touches && (stops || skin > 0)) {
    const auto contact = near_contact(shape, other, stops ? touch_in_slops * slop() : skin);
    event.contact = contact.value_or(Contact{});
    touches = contact.has_value();
  }

  const bool a_swept = is_swept_past(a, b);
  const bool b_swept = is_swept_past(b, a);
  if (pair.has_entered() || !(a_swept || b_swept)) return touches;
  const double distance = stops ? slop() : -slop();
  const auto impact = a_swept ? impact_on_trail(a, b, distance) : impact_on_trail(b, a, distance);
  if (!impact) return touches;
  event.time = impact->share;
  if (!touches) {
    event.contact = {a_swept ? impact->normal + Vec2{} : -impact->normal, 0};
    event.passing = true;
  }
  return true;
}

// Both areas get the event, even if the first one's callback destroys something. Later events are
// dropped if an area is no longer active.
void Events::dispatch(const Event& event, const Deliver& deliver) {
  const Pair& pair = pairs_[event.pair];
  if (!pair.used() || pair.area(0).doomed() || pair.area(1).doomed()) return;
  const bool touches = (event.touching[0] | event.touching[1]) != 0;
  if (touches && !(pair.area(0).active() && pair.area(1).active())) return;
  const Channels stays = (event.touching[0] & pair.area(0).staying_channels()) |
                         (event.touching[1] & pair.area(1).staying_channels());
  if (!touches || event.passing || stays != 0) pairs_.make_due(event.pair);
  dispatching_ = {&pair.area(0), &pair.area(1)};
  dispatch_to_side(event, event.older, deliver);
  dispatch_to_side(event, 1 - event.older, deliver);
}

void Events::dispatch_to_side(const Event& event, int side, const Deliver& deliver) {
  Area& area = *dispatching_[side];
  Area& other = *dispatching_[1 - side];
  if (!area.runs()) return;
  const Channels now = event.touching[side];
  const Channels before = std::exchange(pairs_[event.pair].entered[side], now);
  const std::size_t count = area.listeners().size();
  const auto dispatch_all = [&](EventKind kind, Channels channels, std::optional<Contact> contact) {
    for (std::size_t i = 0; channels != 0 && i < count && area.live(); ++i) {
      const Listener listener = area.listeners()[i];
      if (listener.kind == kind && (listener.channel & channels) != 0) {
        deliver(area, listener, other, contact);
      }
    }
  };
  const Contact contact = side == event.older ? event.contact : event.contact.reversed();
  dispatch_all(EventKind::exit, before & ~now, std::nullopt);
  dispatch_all(EventKind::enter, now & ~before, contact);
  dispatch_all(EventKind::stay, now & area.staying_channels(), contact);
}

void Events::trace(Tracer& tracer) const {
  for (const auto& area : dispatching_) tracer.mark(area);
}

}  // namespace gmr::physics
