// A VM as a debugger sees it. Nothing here is in the VM's way until `attach`.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "script/vm.hpp"

namespace gmr::debugging {

enum class StepKind : std::uint8_t { in, over, out, pause };

// The lines of a script that a breakpoint can be on. Throws if the script does not compile.
std::set<int> lines_with_code(std::string_view source, const std::string& name);

// Where the game has come to a trap.
struct Arrival {
  const std::string& file;
  // The line that starts here, or 0 in the middle of one.
  int line;
  bool ends_step;
  // Whether a block starts on this line too, so that it is reached from inside that as well.
  bool line_has_block;
};

// A process has one at a time.
class Debuggee {
 public:
  // None of these may throw. A Stop may be made in `arrived` and `raised`, and while there is one,
  // only `loaded` is called.
  class Listener {
   public:
    // The VM has answered Vm::request_interrupt.
    virtual void interrupted() = 0;
    virtual void loaded(const std::string& file) = 0;
    virtual void arrived(const Arrival& arrival) = 0;
    virtual void raised(bool uncaught) = 0;
    virtual void vm_closing() = 0;

   protected:
    ~Listener() = default;
  };
  // The lines of a file that have breakpoints, or null.
  using Breakpoints = std::function<const std::set<int>*(const std::string& file)>;

  Debuggee(Listener& listener, Breakpoints breakpoints);
  Debuggee(const Debuggee&) = delete;
  Debuggee& operator=(const Debuggee&) = delete;
  ~Debuggee();

  // Detaches from the VM before, and turns to this one. Ruby must not be running.
  void follow(ruby::Vm& vm);
  // While attached, all Ruby is interpreted: compiled code has no traps and keeps only the
  // variables that it needs. Both may be called from a Listener.
  void attach();
  void detach();

  // These do nothing unless it is attached.
  void breakpoints_changed();
  // It ends in a call of `arrived`. Only a pause needs no Stop to start from.
  void step(StepKind kind);
  void cancel_step();
  // An error is reported once, however often it is raised again, until this is called.
  void forget_error();

 private:
  friend class Stop;
  struct Attachment;

  static Debuggee* attached_to(mrb_state* mrb);
  static mrb_code on_trap(mrb_state* mrb, const mrb_code* pc) noexcept;
  static void on_raise(mrb_state* mrb) noexcept;
  static void on_load(mrb_state* mrb, mrb_value script);

  Listener& listener_;
  Breakpoints breakpoints_;
  ruby::Vm* vm_ = nullptr;
  std::unique_ptr<Attachment> attachment_;
  bool stopped_ = false;
};

}  // namespace gmr::debugging
