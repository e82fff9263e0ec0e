#include "lifetime/running_things.hpp"

#include <algorithm>
#include <unordered_set>

namespace gmr {

RunningThings::RunningThings() : entered_(&game_) { game_.active_ = true; }

void RunningThings::start(Running& thing, const ScriptValue& owner, std::uint32_t started_by) {
  if (thing.live()) return;
  thing.things_ = this;
  ++live_;
  thing.scope_ = entered_;
  thing.owner_ = owner;
  thing.from_initialize_ = initializing_;
  thing.generation_ = entered_ == &game_ ? generation() : 0;
  thing.started_by_ = started_by;
  thing.origin_ = 0;
  if (tracks_origins_ && thing.generation_ != 0) note_origin(thing);
  thing.link(&Running::in_scope_, entered_->first_);
  thing.join_owner();
  thing.referenced();
}

void RunningThings::end_owned_by(const ScriptValue& owner) {
  const Hold hold(*this);
  for (Running* thing : owned_by(owner)) thing->end();
}

void RunningThings::persist_owned_by(const ScriptValue& owner) {
  const Hold hold(*this);
  for (Running* thing : owned_by(owner)) thing->persist();
}

void RunningThings::set_active(Scope& scope, bool active) {
  if (scope.active_ == active) return;
  scope.active_ = active;
  const Hold hold(*this);
  for (Running* thing : snapshot(scope.first_, &Running::in_scope_)) {
    if (thing->live()) thing->on_runs_changed();
  }
}

void RunningThings::unload(Scope& scope) {
  const Hold hold(*this);
  for (Running* thing : snapshot(scope.first_, &Running::in_scope_)) {
    if (!thing->from_initialize_ && thing->scope_ == &scope) thing->end();
  }
  set_active(scope, false);
}

void RunningThings::trace(Tracer& tracer) const {
  game_.trace(tracer);
  tracer.mark(entered_);
  for (const auto& scope : outer_scopes_) tracer.mark(scope);
  for (const auto& thing : kept_) tracer.mark(thing);
  for (const auto& [key, origin] : origins_) tracer.mark(origin);
}

void RunningThings::validate() {
  GMR_CHECK(!outer_scopes_.empty() || entered_ == &game_);
  GMR_CHECK(holds_ > 0 || kept_.empty());
  if (!validation_.is_due(live_)) return;
  std::unordered_set<const Scope*> scopes{&game_};
  for (const auto& [owner, first] : by_owner_) {
    GMR_CHECK(first != nullptr);
    validate_list(first, &Running::in_owner_);
    for (const Running* thing = first; thing != nullptr; thing = thing->in_owner_.next) {
      GMR_CHECK(thing->owner_.identity == owner);
      scopes.insert(thing->scope_);
    }
  }
  for (const Scope* scope : scopes) {
    validate_list(scope->first_, &Running::in_scope_);
    for (const Running* thing = scope->first_; thing != nullptr; thing = thing->in_scope_.next) {
      GMR_CHECK(thing->scope_ == scope);
      GMR_CHECK(thing->owner_.identity == nullptr || by_owner_.contains(thing->owner_.identity));
    }
  }
}

void RunningThings::validate_list(const Running* first, Running::Links Running::*links) const {
  const Running* previous = nullptr;
  for (const Running* thing = first; thing != nullptr; thing = (thing->*links).next) {
    GMR_CHECK(thing->things_ == this);
    GMR_CHECK((thing->*links).previous == previous);
    previous = thing;
  }
}

void RunningThings::keep_while_held(Running& thing) {
  if (holds_ > 0) kept_.emplace_back(&thing);
}

std::vector<Running*> RunningThings::snapshot(Running* first, Running::Links Running::*links) {
  std::vector<Running*> things;
  for (Running* thing = first; thing != nullptr; thing = (thing->*links).next) {
    if (thing->doomed()) continue;
    things.push_back(thing);
    keep_while_held(*thing);
  }
  std::reverse(things.begin(), things.end());
  return things;
}

std::vector<Running*> RunningThings::owned_by(const ScriptValue& owner) {
  const auto entry = by_owner_.find(owner.identity);
  return snapshot(entry == by_owner_.end() ? nullptr : entry->second, &Running::in_owner_);
}

RunningThings::Enter::Enter(RunningThings& things, Scope* scope, bool initializing)
    : things_(things), was_initializing_(things.initializing_), outer_cause_(things.cause_) {
  things.outer_scopes_.push_back(things.entered_);
  things.entered_ = scope != nullptr ? scope : &things.game_;
  things.initializing_ = initializing;
}

RunningThings::Enter::Enter(RunningThings& things, const Running& cause)
    : Enter(things, cause.scope()) {
  things.cause_ = &cause;
}

RunningThings::Enter::~Enter() {
  things_.cause_ = outer_cause_;
  things_.entered_ = things_.outer_scopes_.back();
  things_.outer_scopes_.pop_back();
  things_.initializing_ = was_initializing_;
}

}  // namespace gmr
