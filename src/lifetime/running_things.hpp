#pragma once

#include <unordered_map>
#include <vector>

#include "base/check.hpp"
#include "lifetime/running.hpp"

namespace gmr {

// Lets the caller ask what is reachable, and frees nothing meanwhile.
class Reachability : public Tracer {
 public:
  // Marks all that the roots reach. No collection may be under way.
  virtual void begin() = 0;
  // Both also take in what was marked by hand since.
  virtual bool reaches(const Managed& object) = 0;
  virtual bool reaches(const ScriptValue& value) = 0;

 protected:
  ~Reachability() = default;
};

// Knows every running thing by its owner and by its scope.
class RunningThings : public Traceable {
 public:
  RunningThings();

  // Starts a thing in the scope that is entered, or in the game's. Does nothing to a live one.
  void start(Running& thing, const ScriptValue& owner);
  void end_owned_by(const ScriptValue& owner);
  void persist_owned_by(const ScriptValue& owner);

  void set_active(Scope& scope, bool active);
  // Ends a scope's things, but for those from its scene's `initialize`, which wait.
  void unload(Scope& scope);
  // Null for the game's.
  Scope* entered() const { return entered_ == &game_ ? nullptr : entered_.get(); }

  Reload& reload() { return reload_; }
  // Ends what earlier boots made and the last one has replaced: the main object's things that the
  // game did not store, and all things of an owner that only its own things still refer to.
  void end_replaced(const ScriptValue& main, Reachability& reachability);

  void trace(Tracer& tracer) const override;
  // Now and then checks the lists by owner, and those of the scopes that they lead to.
  void validate();

  // While one exists, no thing that ends is freed. Code that calls scripts while it has plain
  // pointers to things needs one.
  class Hold {
   public:
    explicit Hold(RunningThings& things) : things_(things) { ++things.holds_; }
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold() {
      if (--things_.holds_ == 0) things_.kept_.clear();
    }

   private:
    RunningThings& things_;
  };

  // While one exists, new things belong to `scope`, or to the game if that is null.
  class Enter {
   public:
    Enter(RunningThings& things, Scope* scope, bool initializing = false);
    Enter(const Enter&) = delete;
    Enter& operator=(const Enter&) = delete;
    ~Enter();

   private:
    RunningThings& things_;
    bool was_initializing_;
  };

 private:
  friend class Running;

  void keep_while_held(Running& thing);
  // The things of one list, oldest first. The caller has a Hold.
  std::vector<Running*> snapshot(Running* first, Running::Links Running::*links);
  void validate_list(const Running* first, Running::Links Running::*links) const;
  std::vector<Running*> owned_by(const ScriptValue& owner);

  // A thing leaves these two as its scope dies, so they are declared first.
  std::size_t live_ = 0;
  std::unordered_map<const void*, Running*> by_owner_;
  Scope game_;
  Ref<Scope> entered_;
  std::vector<Ref<Scope>> outer_scopes_;
  bool initializing_ = false;
  std::vector<Ref<Running>> kept_;
  int holds_ = 0;
  Reload reload_;
  ValidationPace validation_;
};

}  // namespace gmr
