#include "core/physics/events.hpp"

#include <tuple>

#include "core/physics/body.hpp"

namespace gmr::physics {
namespace {

// Times within a frame, which runs from 0 to 1.
constexpr double before_all = -1;
constexpr double frame_end = 1;

// A body stops at a solid's surface, and that counts as touching it.
bool stops_at(const Area& area, const Area& other) {
  return area.body() != nullptr && other.solid();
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
  // An error in a callback has left these untold.
  for (; told_ < events_.size(); ++told_) pairs_.make_due(events_[told_].pair);
  events_.clear();
  index.settle();
  for (const Pair::Id id : pairs_.take_due(index, search)) test(id);
  std::sort(events_.begin(), events_.end(), [](const Event& a, const Event& b) {
    return std::tie(a.time, a.ids[0], a.ids[1]) < std::tie(b.time, b.ids[0], b.ids[1]);
  });
  for (told_ = 0; told_ < events_.size(); ++told_) tell(events_[told_], deliver);
  telling_ = {};
}

void Events::test(Pair::Id id) {
  const Pairs::Range range = pairs_.range(id);
  const Pair& pair = pairs_[id];
  const bool entered = (pair.entered[0] | pair.entered[1]) != 0;
  if (!entered && range != Pairs::Range::boxes_touch) {
    if (range == Pairs::Range::far) pairs_.remove(id);
    return;
  }

  const Area& a = *pair.areas[0];
  const Area& b = *pair.areas[1];
  Event event{frame_end, {a.id(), b.id()}, id, {}, {}, false};
  if (range == Pairs::Range::boxes_touch && !a.ignores(b)) {
    event.touching = {a.channels_for(b), b.channels_for(a)};
  }
  if ((event.touching[0] | event.touching[1]) == 0 || !touch(pair, event)) {
    event.touching = {};
    event.time = before_all;
  }
  const auto has_news = [&](int side) {
    const Area& area = *pair.areas[side];
    const Channels now = event.touching[side];
    return (now != pair.entered[side] || (now & area.staying_channels()) != 0) && area.runs();
  };
  if (!has_news(0) && !has_news(1)) return;

  const bool wants_contact = (event.touching[0] != 0 && a.wants_contacts()) ||
                             (event.touching[1] != 0 && b.wants_contacts());
  if (wants_contact && event.contact == Contact{}) {
    event.contact =
        contact_between(pair.areas[0]->world_shape(), pair.areas[1]->world_shape(), way_out_);
  }
  events_.push_back(event);
}

// Says whether the two touch. If they do so without overlapping, it fills in the contact.
bool Events::touch(const Pair& pair, Event& event) {
  Area& a = *pair.areas[0];
  Area& b = *pair.areas[1];
  const WorldShape& shape = a.world_shape();
  const WorldShape& other = b.world_shape();
  const bool stops = stops_at(a, b) || stops_at(b, a);
  const auto slop = [&] { return slop_for(a.body() != nullptr ? shape.bounds() : other.bounds()); };

  bool touches = overlap(shape, other);
  if (!touches && stops) {
    const auto contact = near_contact(shape, other, touch_in_slops * slop());
    event.contact = contact.value_or(Contact{});
    touches = contact.has_value();
  }

  const bool a_swept = a.has_trail && a.body()->is_where_it_stopped();
  const bool b_swept = b.has_trail && b.body()->is_where_it_stopped();
  if ((pair.entered[0] | pair.entered[1]) != 0 || !(a_swept || b_swept)) return touches;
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

// Both areas hear of one meeting, whatever the first does about it. Later ones may be called off.
void Events::tell(const Event& event, const Deliver& deliver) {
  const Pair& pair = pairs_[event.pair];
  if (pair.areas[0] == nullptr || pair.areas[0]->doomed() || pair.areas[1]->doomed()) return;
  const bool touches = (event.touching[0] | event.touching[1]) != 0;
  if (touches && !(pair.areas[0]->active() && pair.areas[1]->active())) return;
  const Channels stays = (event.touching[0] & pair.areas[0]->staying_channels()) |
                         (event.touching[1] & pair.areas[1]->staying_channels());
  if (!touches || event.passing || stays != 0) pairs_.make_due(event.pair);
  telling_ = {pair.areas[0], pair.areas[1]};
  tell_side(event, 0, deliver);
  tell_side(event, 1, deliver);
}

void Events::tell_side(const Event& event, int side, const Deliver& deliver) {
  Area& area = *telling_[side];
  Area& other = *telling_[1 - side];
  if (!area.runs()) return;
  const Channels now = event.touching[side];
  const Channels before = std::exchange(pairs_[event.pair].entered[side], now);
  const std::size_t count = area.listeners().size();
  const auto tell_all = [&](Moment moment, Channels channels, std::optional<Contact> contact) {
    for (std::size_t i = 0; channels != 0 && i < count && area.live(); ++i) {
      const Listener listener = area.listeners()[i];
      if (listener.moment == moment && (listener.channel & channels) != 0) {
        deliver(area, listener, other, contact);
      }
    }
  };
  const Contact contact = side == 0 ? event.contact : event.contact.reversed();
  tell_all(Moment::exit, before & ~now, std::nullopt);
  tell_all(Moment::enter, now & ~before, contact);
  tell_all(Moment::stay, now & area.staying_channels(), contact);
}

void Events::trace(Tracer& tracer) const {
  for (const auto& area : telling_) tracer.mark(area);
}

}  // namespace gmr::physics
