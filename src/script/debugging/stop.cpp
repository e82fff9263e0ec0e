#include "script/debugging/stop.hpp"

#include <mruby/debug.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include <charconv>
#include <utility>

#include "base/error.hpp"
#include "script/call.hpp"
#include "script/debugging/internals.hpp"
#include "script/watchdog.hpp"

namespace gmr::debugging {
namespace {

constexpr std::int64_t usual_page = 1000;
constexpr std::int64_t longest_page = 10'000;

// For the debugger's own objects. It has room even after an evaluation has filled the heap.
struct Workspace {
  explicit Workspace(ruby::Vm& vm) : room(vm.heap()), arena(vm.mrb()) {}

  HeapRoom room;
  ruby::Arena arena;
};

// The offset of the brace that closes the one at the start, or npos.
std::size_t closing_brace(std::string_view words) {
  int depth = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == '{') ++depth;
    if (words[i] == '}' && --depth == 0) return i;
  }
  return std::string_view::npos;
}

}  // namespace

Stop::Stop(Debuggee& debuggee)
    : debuggee_(debuggee),
      vm_(*debuggee.vm_),
      mrb_(vm_.mrb()),
      room_(vm_.heap()),
      arena_(mrb_),
      pending_(mrb_->exc),
      roots_(mrb_),
      frames_(games_frames(mrb_)),
      values_(vm_, roots_) {
  if (pending_ != nullptr) roots_.add(mrb_obj_value(pending_));
  mrb_->exc = nullptr;
  debuggee.stopped_ = true;
  vm_.service<Watchdog>().rest();
}

Stop::~Stop() {
  if (mrb_->jmp != nullptr) vm_.service<Watchdog>().watch();  // Ruby is running
  debuggee_.stopped_ = false;
  mrb_->exc = pending_;
}

StackEntry Stop::frame(std::size_t index) const {
  const Workspace workspace(vm_);
  const Frame& frame = frames_.at(index);
  const char* file = mrb_debug_get_filename(mrb_, &frame.irep(), 0);
  return {frame.name(mrb_), file != nullptr ? file : "", frame.line(mrb_)};
}

std::optional<ruby::ScriptError> Stop::error() {
  if (pending_ == nullptr || pending_->tt != MRB_TT_EXCEPTION) return std::nullopt;
  const Workspace workspace(vm_);
  std::optional<ruby::ScriptError> described;
  attempt(vm_, [&] { described = ruby::describe_exception(mrb_, mrb_obj_value(pending_)); });
  return described;
}

std::int64_t Stop::add(const Container& container) {
  const Workspace workspace(vm_);
  roots_.add(container.object);
  containers_.push_back(container);
  return std::ssize(containers_);
}

Stop::Container Stop::container(std::int64_t reference) const {
  if (reference < 1 || reference > std::ssize(containers_)) {
    fail(Fault::argument, "nothing has the reference ", reference, " at this stop");
  }
  return containers_[reference - 1];
}

mrb_value Stop::self_of(std::size_t frame) const {
  return frame < depth() ? frames_[frame].call().stack[0] : vm_.main();
}

std::int64_t Stop::locals(std::size_t frame) { return add({Container::Kind::locals, frame}); }

std::int64_t Stop::instance_variables(std::size_t frame) {
  return add({Container::Kind::object, frame, self_of(frame)});
}

std::int64_t Stop::globals() { return add({Container::Kind::globals, depth()}); }

std::vector<Member> Stop::members(const Container& container, Page page) {
  page.start += container.first_item;
  if (container.kind == Container::Kind::object) return values_.members(container.object, page);
  if (!page.named) return {};
  if (container.kind == Container::Kind::globals) return values_.globals();
  std::vector<Member> members{{"self", self_of(container.frame)}};
  if (container.frame < depth()) values_.add_locals(frames_[container.frame], members);
  if (pending_ != nullptr && pending_->tt == MRB_TT_EXCEPTION && container.frame == 0) {
    members.push_back({"(error)", mrb_obj_value(pending_)});
  }
  return members;
}

Variable Stop::describe(std::string name, mrb_value value, std::size_t frame) {
  const Workspace workspace(vm_);
  return {std::move(name), values_.summary(value),
          ruby::short_name(mrb_, mrb_obj_class(mrb_, value)),
          values_.has_members(value) ? add({Container::Kind::object, frame, value}) : 0,
          Values::item_count(value)};
}

std::vector<Variable> Stop::variables(std::int64_t reference, Page page) {
  const Workspace workspace(vm_);
  Container holder = container(reference);
  const bool is_paged = page.count > 0;
  page.named &= holder.first_item == 0;
  page.start = std::clamp<std::int64_t>(page.start, 0, INT32_MAX);
  page.count = is_paged ? std::min(page.count, longest_page) : usual_page;
  std::vector<Variable> found;
  for (Member& member : members(holder, page)) {
    found.push_back(describe(std::move(member.name), member.value, holder.frame));
  }
  holder.first_item += page.start + page.count;
  const std::int64_t left = Values::item_count(holder.object) - holder.first_item;
  if (!is_paged && page.indexed && left > 0) {
    found.push_back({"...", text(left, " more"), "", add(holder)});
  }
  return found;
}

Variable Stop::set_variable(std::int64_t reference, const std::string& name,
                            const std::string& code) {
  const Workspace workspace(vm_);
  Container holder = container(reference);
  holder.first_item = 0;
  Page page{.count = INT32_MAX};
  if (mrb_array_p(holder.object)) {
    page.count = 1;
    if (name.starts_with('[')) std::from_chars(&name[1], &name.back(), page.start);
    page.start = std::max<std::int64_t>(page.start, 0);
  }
  std::vector<Member> found = members(holder, page);
  std::erase_if(found, [&](const Member& member) { return member.name != name; });
  if (found.empty()) fail(Fault::argument, "there is no variable named ", name);
  if (found.size() > 1) fail(Fault::argument, "several keys are shown as ", name);
  if (!found[0].set) fail(Fault::argument, name, " cannot be set");
  const mrb_value value = run(holder.frame, code);
  run_or_throw(vm_, [&] { found[0].set(value); });
  return describe(name, value, holder.frame);
}

mrb_value Stop::binding_of(std::size_t frame) {
  frame = std::min(frame, depth());
  if (const auto known = bindings_.find(frame); known != bindings_.end()) return known->second;
  // mruby makes a Binding only from inside a method that is written in C.
  const auto make = [](mrb_state* mrb, mrb_value self) {
    const auto* of = static_cast<const Frame*>(mrb_cptr(mrb_get_arg1(mrb)));
    return of != nullptr ? mrb_binding_new(mrb, of->call().proc, self, of->env(mrb))
                         : mrb_binding_new(mrb, nullptr, self, nullptr);
  };
  const mrb_value which = mrb_cptr_value(mrb_, frame < depth() ? &frames_[frame] : nullptr);
  const mrb_value binding = mrb_yield_with_class(
      mrb_, mrb_obj_value(mrb_proc_new_cfunc(mrb_, make)), 1, &which, self_of(frame), vm_.kernel());
  mrb_gc_protect(mrb_, binding);
  roots_.add(binding);
  return bindings_[frame] = binding;
}

mrb_value Stop::run(std::size_t frame, const std::string& code) {
  const Workspace workspace(vm_);
  mrb_value result = mrb_nil_value();
  run_or_throw(vm_, [&] {
    result = ruby::call(vm_, binding_of(frame), "eval", code, "(debugger)");
    roots_.add(result);
  });
  return result;
}

Variable Stop::evaluate(std::size_t frame, const std::string& code) {
  const mrb_value result = run(frame, code);
  const Workspace workspace(vm_);
  Variable described = describe("", result, frame);
  if (mrb_string_p(result)) described.summary = values_.whole_string(result);
  return described;
}

bool Stop::is_true(std::size_t frame, const std::string& code) {
  return mrb_test(run(frame, code));
}

std::string Stop::interpolate(std::size_t frame, std::string_view message) {
  std::string filled;
  while (true) {
    const std::size_t open = message.find('{');
    const std::size_t length = open != message.npos ? closing_brace(message.substr(open)) : open;
    if (length == message.npos) return filled += message;
    filled += message.substr(0, open > 0 && message[open - 1] == '#' ? open - 1 : open);
    try {
      const mrb_value value = run(frame, std::string(message.substr(open + 1, length - 1)));
      const Workspace workspace(vm_);
      filled +=
          mrb_string_p(value) ? ruby::from_ruby<std::string>(mrb_, value) : values_.summary(value);
    } catch (const Error& error) {
      filled += text("(", error.what(), ")");
    }
    message.remove_prefix(open + length + 1);
  }
}

}  // namespace gmr::debugging
