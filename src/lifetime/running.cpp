#include "lifetime/running.hpp"

#include "lifetime/running_list.hpp"
#include "lifetime/running_things.hpp"

namespace gmr {

Scope::~Scope() {
  while (first_ != nullptr) first_->leave_all();
}

void Scope::trace(Tracer& tracer) const {
  for (const Running* thing = first_; thing != nullptr; thing = thing->in_scope_.next) {
    if (thing->held_) tracer.mark(thing);
  }
}

Running::~Running() { leave_all(); }

void Running::trace(Tracer& tracer) const {
  tracer.mark(scope_);
  tracer.mark(owner_);
}

void Running::set_owner(const ScriptValue& owner) {
  if (live()) leave_owner();
  owner_ = owner;
  if (live()) join_owner();
}

void Running::end() {
  if (!live()) return;
  // Its scope no longer marks it, and the collector may already have traced its other holders.
  referenced();
  things_->keep_while_held(*this);
  leave_all();
  on_end();
}

void Running::persist() {
  if (!live() || scope_ == &things_->game_) return;
  const bool ran = runs();
  unlink(&Running::in_scope_, scope_->first_);
  scope_ = &things_->game_;
  link(&Running::in_scope_, scope_->first_);
  referenced();
  // A reload's `init` makes such a scene again, even though it does not load it.
  if (from_initialize_) generation_ = things_->reload_.generation();
  if (!ran) on_runs_changed();
}

void Running::set_held(bool held) {
  if (held == held_) return;
  held_ = held;
  if (held) {
    referenced();
  } else if (live()) {
    things_->keep_while_held(*this);
  }
}

void Running::link(Links Running::*links, Running*& first) {
  this->*links = {nullptr, first};
  if (first != nullptr) (first->*links).previous = this;
  first = this;
}

void Running::unlink(Links Running::*links, Running*& first) {
  const auto [previous, next] = this->*links;
  (previous != nullptr ? (previous->*links).next : first) = next;
  if (next != nullptr) (next->*links).previous = previous;
}

void Running::join_owner() {
  if (owner_.identity != nullptr) link(&Running::in_owner_, things_->by_owner_[owner_.identity]);
}

void Running::leave_owner() {
  if (owner_.identity == nullptr) return;
  const auto entry = things_->by_owner_.find(owner_.identity);
  unlink(&Running::in_owner_, entry->second);
  if (entry->second == nullptr) things_->by_owner_.erase(entry);
}

// The scope of a live thing exists even during destruction, because a scope's destructor calls this
// for each of its things.
void Running::leave_all() {
  if (list_ != nullptr) list_->remove(*this);
  if (!live()) return;
  unlink(&Running::in_scope_, scope_->first_);
  leave_owner();
  --things_->live_;
  things_ = nullptr;
}

}  // namespace gmr
