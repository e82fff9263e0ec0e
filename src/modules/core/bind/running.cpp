#include "script/callback.hpp"

#include "lifetime/running_list.hpp"
#include "modules/core/bind/core.hpp"
#include "script/binder.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

// A running thing that is written in Ruby, as a subclass. If that has a method `ended`, it is told.
class Task : public Running {
 public:
  explicit Task(Vm& vm) : vm_(vm) {}

 private:
  void on_end() override {
    const Arena arena(vm_.mrb());
    const mrb_sym ended = vm_.symbol("ended");
    if (mrb_respond_to(vm_.mrb(), peer_of(vm_.mrb(), *this), ended)) {
      call(vm_, *this, Symbol{ended});
    }
  }

  Vm& vm_;
};

// Tasks of one kind, for Ruby to walk. It keeps none alive.
struct TaskList : Managed {
  explicit TaskList(RunningThings& things) : tasks(things) {}
  RunningList<Task> tasks;
};

mrb_value yield_in(Vm& vm, Scope* scope, bool initializing, const Block& block) {
  const RunningThings::Enter enter(vm.service<RunningThings>(), scope, initializing);
  return call_block(vm, block.value);
}

mrb_value call_with(Vm& vm, mrb_value argument, Block block) {
  return call_block(vm, block.value, argument);
}

std::unique_ptr<Scope> new_scope() { return std::make_unique<Scope>(); }
mrb_value enter_scope(Scope& scope, Vm& vm, std::optional<bool> initializing, Block block) {
  return yield_in(vm, &scope, initializing.value_or(false), block);
}
// As `enter { object.method(argument) }`, with no block to allocate.
void send_inside(Scope& scope, Vm& vm, mrb_value object, Symbol method,
                 std::optional<mrb_value> argument) {
  const RunningThings::Enter enter(vm.service<RunningThings>(), &scope);
  argument ? call(vm, object, method, *argument) : call(vm, object, method);
}
void set_active(Scope& scope, RunningThings& things, bool on) { things.set_active(scope, on); }
void unload(Scope& scope, RunningThings& things) { things.unload(scope); }

std::unique_ptr<Task> new_task(Vm& vm) { return std::make_unique<Task>(vm); }
void start_task(Task& task, Vm& vm, std::optional<ScriptValue> owner) {
  start_running(vm, task);
  if (owner) task.set_owner(*owner);
}
// Null for the game's, which has no Ruby object.
Scope* scope_of(Task& task) {
  return task.scope() != nullptr && task.scope()->peer() != nullptr ? task.scope() : nullptr;
}
mrb_value within_task(Task& task, Vm& vm, Block block) {
  return yield_in(vm, task.scope(), false, block);
}

std::unique_ptr<TaskList> new_list(RunningThings& things) {
  return std::make_unique<TaskList>(things);
}
void add_task(TaskList& list, Task& task) {
  if (task.live()) list.tasks.add(task);
}
void each_task(TaskList& list, Vm& vm, Block block) {
  list.tasks.each([&](Task& task) {
    const Arena arena(vm.mrb());
    call_block(vm, block.value, task);
  });
}
void run_tasks(TaskList& list, Vm& vm, Block block) {
  // These answer the player or the developer, so a reload leaves alone what they start.
  list.tasks.each_that_runs([&](Task& task) {
    const RunningThings::Enter enter(vm.service<RunningThings>(), task.scope());
    const Arena arena(vm.mrb());
    call_block(vm, block.value, task);
  });
}

}  // namespace

void bind_running(Vm& vm) {
  Module(vm, "")
      .function<&RunningThings::end_owned_by>("destroy")
      .function<&RunningThings::persist_owned_by>("persist");

  Class<Scope>(vm, "Internal::Scope")
      .constructor<&new_scope>()
      .method<&enter_scope>("enter")
      .method<&send_inside>("send_inside")
      .method<&Scope::active>("active?")
      .method<&set_active>("active=")
      .method<&unload>("unload")
      .class_method<&RunningThings::entered>("entered");

  Module(vm, "Internal").function<&call_with>("call_block");
  Module(vm, "Internal::Reload")
      .function<&Reload::generation>("generation")
      .function<&Reload::replaces>("replaces?")
      .function<&Reload::keeps_stacks>("keeps_stacks?")
      .function<&Reload::set_play_owns_stacks>("play_owns_stacks=");

  Class<Running>(vm, "Internal::Running").method<&Running::persist>("persist");

  Class<Task, Running>(vm, "Internal::Task")
      .constructor<&new_task>()
      .method<&start_task>("__start")
      .method<&Task::end>("__end")
      .method<&Task::live>("__live?")
      .method<&Task::runs>("__runs?")
      .method<&Task::owner>("__owner")
      .method<&scope_of>("__scope")
      .method<&Task::set_held>("__hold")
      .method<&within_task>("__within");

  Class<TaskList>(vm, "Internal::TaskList")
      .constructor<&new_list>()
      .method<&add_task>("<<")
      .method<&each_task>("each")
      .method<&run_tasks>("each_that_runs");
}

}  // namespace gmr::bindings
