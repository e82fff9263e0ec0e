#pragma once

#include <map>
#include <optional>

#include "script/debugging/debuggee.hpp"
#include "script/debugging/frames.hpp"
#include "script/debugging/heap_room.hpp"
#include "script/debugging/values.hpp"

namespace gmr::debugging {

struct StackEntry {
  std::string name;
  std::string file;
  int line = 0;
};

struct Variable {
  std::string name;
  std::string summary;
  std::string type;
  // What `Stop::variables` takes to look inside it, or 0.
  std::int64_t reference = 0;
  // The size of an Array or a Hash.
  std::int64_t items = 0;
};

// The game, held still. Its frames are numbered from the innermost, and any other number stands for
// the main object. Traps, errors and the frame's time limit are ignored for as long as it exists.
// What fails throws an Error, and leaves the game as it was but for what the Ruby has done.
class Stop {
 public:
  explicit Stop(Debuggee& debuggee);
  Stop(const Stop&) = delete;
  Stop& operator=(const Stop&) = delete;
  ~Stop();

  std::size_t depth() const { return frames_.size(); }
  StackEntry frame(std::size_t index) const;
  // The error that is being raised, if any.
  std::optional<ruby::ScriptError> error();

  // Each gives a reference.
  std::int64_t locals(std::size_t frame);
  std::int64_t instance_variables(std::size_t frame);
  std::int64_t globals();

  // With no count, a long list ends in a variable that holds the rest.
  std::vector<Variable> variables(std::int64_t reference, Page page);
  Variable set_variable(std::int64_t reference, const std::string& name, const std::string& code);

  Variable evaluate(std::size_t frame, const std::string& code);
  bool is_true(std::size_t frame, const std::string& code);
  // The inside of a String literal, with its #{} or {} filled in.
  std::string interpolate(std::size_t frame, std::string_view message);

 private:
  struct Container {
    enum class Kind : std::uint8_t { locals, globals, object };
    Kind kind;
    // Where a new value for one of its members is evaluated.
    std::size_t frame;
    mrb_value object = mrb_nil_value();
    std::int64_t first_item = 0;
  };

  std::int64_t add(const Container& container);
  Container container(std::int64_t reference) const;
  std::vector<Member> members(const Container& container, Page page);
  Variable describe(std::string name, mrb_value value, std::size_t frame);
  mrb_value self_of(std::size_t frame) const;
  mrb_value binding_of(std::size_t frame);
  mrb_value run(std::size_t frame, const std::string& code);

  Debuggee& debuggee_;
  ruby::Vm& vm_;
  mrb_state* mrb_;
  HeapRoom room_;
  ruby::Arena arena_;
  // What the VM is raising, or leaving a frame with. It is put back at the end.
  RObject* pending_;
  Roots roots_;
  std::vector<Frame> frames_;
  std::map<std::size_t, mrb_value> bindings_;
  std::vector<Container> containers_;
  Values values_;
};

}  // namespace gmr::debugging
