#pragma once

#include <set>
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
  void start(Running& thing, const ScriptValue& owner, std::uint32_t started_by = 0);
  void end_owned_by(const ScriptValue& owner);
  void persist_owned_by(const ScriptValue& owner);

  void set_active(Scope& scope, bool active);
  // Ends a scope's things, but for those from its scene's `initialize`, which wait.
  void unload(Scope& scope);
  // Null for the game's.
  Scope* entered() const { return entered_ == &game_ ? nullptr : entered_.get(); }

  Reload& reload() { return reload_; }
  // Without this, what a callback starts counts as made by play. Only a reloadable game needs it.
  void track_origins() { tracks_origins_ = true; }
  // The stamp for what is set up now: the running boot's, or that of the thing whose callback runs.
  Generation generation() const;
  // Ends what earlier boots made, or their things' callbacks did, and the last boot has replaced.
  // docs/guides/running-things.md has the rules.
  void end_replaced(const ScriptValue& main, Reachability& reachability);
  // Whether a callback has just made again something that end_replaced had to leave running.
  bool may_have_replaced_more() const { return may_have_replaced_more_; }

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
    // For a callback of `cause`. A reload that replaces it also replaces what the callback starts.
    Enter(RunningThings& things, const Running& cause);
    Enter(const Enter&) = delete;
    Enter& operator=(const Enter&) = delete;
    ~Enter();

   private:
    RunningThings& things_;
    bool was_initializing_;
    const Running* outer_cause_;
  };

 private:
  friend class Running;

  class Replacement;

  void note_origin(Running& thing);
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

  bool tracks_origins_ = false;
  const Running* cause_ = nullptr;
  // Things that a boot made and whose callbacks have started others. They may have ended since.
  std::unordered_map<std::uint32_t, Ref<Running>> origins_;
  std::uint32_t origins_made_ = 0;
  // Each owner and method that the latest boot, or a callback that it led to, has started a thing
  // by.
  std::set<std::pair<const void*, std::uint32_t>> remade_;
  Generation remade_in_ = 0;
  // For the methods that started things which outlived their origin: how many more times a start by
  // that method leads to another end_replaced, which costs a marking of the whole heap.
  std::unordered_map<std::uint32_t, int> rechecks_;
  bool may_have_replaced_more_ = false;

  ValidationPace validation_;
};

}  // namespace gmr
