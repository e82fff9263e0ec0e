#pragma once

#include <cstdint>

#include "lifetime/managed.hpp"
#include "lifetime/reload.hpp"

namespace gmr {

class Running;
class RunningListBase;
class RunningThings;

// The running things of one scene, or of the game itself. It holds them, and they run while it is
// active, so a scene that is dropped takes its waiting things with it.
class Scope : public Managed {
 public:
  ~Scope() override;
  bool active() const { return active_; }
  void trace(Tracer& tracer) const override;

 private:
  friend class Running;
  friend class RunningThings;

  Running* first_ = nullptr;
  bool active_ = false;
};

// Something that goes on by itself until it is ended: a timer, an area, an input callback.
// RunningThings::start brings it to life, and may do so again after it has ended.
class Running : public Managed {
 public:
  ~Running() override;

  // Started and not yet ended.
  bool live() const { return things_ != nullptr; }
  // Live, and not paused with its scene.
  bool runs() const { return live() && scope_->active(); }
  Scope* scope() const { return scope_; }
  const ScriptValue& owner() const { return owner_; }
  void set_owner(const ScriptValue& owner);

  void end();
  // Moves it from its scene to the game.
  void persist();
  // A thing that is not held still pauses and ends with its scene, but lives only while something
  // else refers to it. It must therefore call no script and have no effect that a game could see.
  void set_held(bool held);

  // An override calls this too.
  void trace(Tracer& tracer) const override;

 protected:
  virtual void on_end() {}
  // It was paused or resumed. An override must not call scripts.
  virtual void on_runs_changed() {}

 private:
  friend class RunningListBase;
  friend class RunningThings;
  friend class Scope;

  struct Links {
    Running* previous = nullptr;
    Running* next = nullptr;
  };
  void link(Links Running::*links, Running*& first);
  void unlink(Links Running::*links, Running*& first);
  void join_owner();
  void leave_owner();
  void leave_all();

  RunningThings* things_ = nullptr;
  Ref<Scope> scope_;
  ScriptValue owner_;
  Links in_scope_;
  Links in_owner_;
  RunningListBase* list_ = nullptr;
  std::uint32_t slot_ = 0;
  Generation generation_ = 0;
  // The script's symbol for the method that started it, or 0.
  std::uint32_t started_by_ = 0;
  // The key in RunningThings::origins_ of the thing that a boot made and whose callbacks led to
  // this one, or of itself. 0 if there is none.
  std::uint32_t origin_ = 0;
  bool from_initialize_ = false;
  bool held_ = true;
};

}  // namespace gmr
