// Which running things a reload replaces.

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "lifetime/running_things.hpp"

namespace gmr {

Generation RunningThings::generation() const {
  if (reload_.generation() != 0 || !tracks_origins_ || cause_ == nullptr)
    return reload_.generation();
  return cause_->generation_;
}

void RunningThings::note_origin(Running& thing) {
  const bool booting = reload_.generation() != 0;
  if (!booting) {
    auto& cause = const_cast<Running&>(*cause_);
    if (cause.origin_ == 0) origins_.emplace(cause.origin_ = ++origins_made_, &cause);
    thing.origin_ = cause.origin_;
  }
  if (reload_.is_outdated(thing.generation_)) return;

  if (std::exchange(remade_in_, thing.generation_) != thing.generation_) remade_.clear();
  if (!booting) {
    const auto left = rechecks_.find(thing.started_by_);
    if (left == rechecks_.end() || left->second == 0) return;
    --left->second;
    may_have_replaced_more_ = true;
  }
  if (thing.started_by_ != 0) remade_.emplace(thing.owner_.identity, thing.started_by_);
}

// Decides by reachability. The doubted things and the origins are let go for one marking pass,
// which shows which of them, or of their owners, the game still refers to.
class RunningThings::Replacement {
 public:
  Replacement(RunningThings& things, const ScriptValue& main, Reachability& reachability)
      : things_(things), main_(main), reachability_(reachability) {}

  // Returns the things to end, newest first.
  std::vector<Running*> find() {
    std::vector<Running*> doubted = doubted_things();
    if (doubted.empty()) return doubted;
    const std::vector<Running*> all = doubted;

    origins_.swap(things_.origins_);
    for (Running* thing : all) thing->held_ = false;
    reachability_.begin();
    for (Running* thing : all) thing->held_ = true;

    // A thing that is kept may refer to another owner, whose things are then kept too.
    const auto keep = [&](Running* thing) {
      if (!stays(*thing)) return false;
      reachability_.mark(thing);
      return true;
    };
    while (std::erase_if(doubted, keep) > 0) {
    }
    watch_survivors({doubted.begin(), doubted.end()});
    return doubted;
  }

 private:
  bool is_outdated(const Running& thing) const {
    return things_.reload_.is_outdated(thing.generation_);
  }
  bool is_mains(const Running& thing) const {
    return thing.owner_.identity == main_.identity || thing.owner_.identity == nullptr;
  }

  // The outdated things, and all things of their owners but the main object.
  std::vector<Running*> doubted_things() const {
    std::unordered_set<const void*> owners;
    for (const Running* t = things_.game_.first_; t != nullptr; t = t->in_scope_.next) {
      if (is_outdated(*t) && !is_mains(*t)) owners.insert(t->owner_.identity);
    }
    std::vector<Running*> doubted;
    for (Running* t = things_.game_.first_; t != nullptr; t = t->in_scope_.next) {
      if (t->held_ && (is_mains(*t) ? is_outdated(*t) : owners.contains(t->owner_.identity))) {
        doubted.push_back(t);
      }
    }
    return doubted;
  }

  const Running* origin_of(const Running& thing) const {
    const auto found = origins_.find(thing.origin_);
    return found != origins_.end() && found->second != &thing ? found->second.get() : nullptr;
  }

  // The main object's things, and those that the latest boot made again, stay only if they are
  // stored. Any other stays with its owner.
  bool stays_by_itself(const Running& thing) const {
    const bool remade = is_outdated(thing) && !things_.reload_.is_outdated(things_.remade_in_) &&
                        things_.remade_.contains({thing.owner_.identity, thing.started_by_});
    return is_mains(thing) || remade ? reachability_.reaches(thing)
                                     : reachability_.reaches(thing.owner_);
  }

  bool stays(const Running& thing) const {
    const Running* origin = origin_of(thing);
    if (origin == nullptr) return stays_by_itself(thing);
    if (stays_by_itself(*origin)) return true;
    // It continues what its origin began, so it is replaced with that unless it is stored.
    if (thing.owner_.identity == origin->owner_.identity) return reachability_.reaches(thing);
    return stays_by_itself(thing);
  }

  // A thing that outlives its origin, such as `@music = ...` in a timer's block, may be replaced
  // when the new timer rings. Keeps the origins that are still needed.
  void watch_survivors(const std::unordered_set<const Running*>& ending) {
    constexpr int rechecks_per_method = 4;
    std::unordered_set<std::uint32_t> needed;
    for (const Running* t = things_.game_.first_; t != nullptr; t = t->in_scope_.next) {
      if (ending.contains(t)) continue;
      needed.insert(t->origin_);
      const Running* origin = origin_of(*t);
      if (origin != nullptr && is_outdated(*t) && !stays_by_itself(*origin)) {
        things_.rechecks_.try_emplace(t->started_by_, rechecks_per_method);
      }
    }
    for (const auto& [key, origin] : origins_) {
      if (needed.contains(key)) things_.origins_.emplace(key, origin);
    }
  }

  RunningThings& things_;
  const ScriptValue& main_;
  Reachability& reachability_;
  std::unordered_map<std::uint32_t, Ref<Running>> origins_;
};

void RunningThings::end_replaced(const ScriptValue& main, Reachability& reachability) {
  if (!std::exchange(may_have_replaced_more_, false)) rechecks_.clear();
  const std::vector<Running*> replaced = Replacement(*this, main, reachability).find();
  const Hold hold(*this);
  for (Running* thing : replaced) kept_.emplace_back(thing);
  std::for_each(replaced.rbegin(), replaced.rend(), [](Running* thing) { thing->end(); });
}

}  // namespace gmr
