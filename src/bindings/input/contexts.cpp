#include "bindings/input/input.hpp"
#include "core/run_state.hpp"
#include "ruby/binder.hpp"
#include "ruby/call.hpp"

namespace gmr::bindings {
namespace {

struct PushOptions {
  bool blocks_global = false;
};

}  // namespace
}  // namespace gmr::bindings

template <>
struct gmr::ruby::Keywords<gmr::bindings::PushOptions> {
  static constexpr std::array list{keyword<&bindings::PushOptions::blocks_global>("blocks_global")};
};

namespace gmr::bindings {
namespace {

using namespace ruby;

// A context with no actions is useful, so it needs no definition. A name that is nearly that of a
// defined one is taken for a slip.
void check_context(Vm& vm, const ActionService& service, Symbol name) {
  const auto& defined = service.defined_contexts;
  if (defined.contains(name.id)) return;
  const auto words = spell(vm, std::vector<Actions::Name>(defined.begin(), defined.end()));
  const std::vector<std::string_view> known(words.begin(), words.end());
  const std::string_view given = name_from(vm.mrb(), mrb_symbol_value(name.id));
  if (!nearest(given, known).empty()) fail_unknown("input context", given, known);
}

bool reloading(Vm& vm) { return vm.service<RunState>().reloading; }

// While there are scenes, a reload leaves the context stack as play has left it.
bool kept_by_reload(Vm& vm) {
  return reloading(vm) && mrb_test(call(vm, vm.module("SceneManager"), "current"));
}

void push_context(Vm& vm, ActionService& service, Symbol name, const PushOptions& options) {
  check_context(vm, service, name);
  const bool would_double = reloading(vm) && service.actions.on_stack(name.id);
  if (!would_double && !kept_by_reload(vm)) service.actions.push({name.id, options.blocks_global});
}

void pop_context(Vm& vm, ActionService& service) {
  if (!kept_by_reload(vm)) service.actions.pop();
}

void set_context(Vm& vm, ActionService& service, mrb_value name, const PushOptions& options) {
  std::optional<Actions::Context> context;
  if (const auto symbol = from_ruby<std::optional<Symbol>>(vm.mrb(), name)) {
    check_context(vm, service, *symbol);
    context = {symbol->id, options.blocks_global};
  }
  if (!kept_by_reload(vm)) service.actions.replace_all(context);
}

std::optional<Symbol> current_context(ActionService& service) {
  const std::optional<Actions::Name> top = service.actions.top();
  return top ? std::optional(Symbol{*top}) : std::nullopt;
}

bool has_context(ActionService& service, Symbol name) { return service.actions.on_stack(name.id); }
void define_context(ActionService& service, Symbol name) {
  service.defined_contexts.insert(name.id);
}

void set_scene_context(Vm& vm, ActionService& service, Scope& scene, std::optional<Symbol> name) {
  if (name && scene.active()) check_context(vm, service, *name);
  service.actions.set_scene_context(&scene, name ? std::optional(name->id) : std::nullopt,
                                    scene.active());
}

}  // namespace

void bind_input_contexts(Vm& vm) {
  Module(vm, "Input")
      .function<&push_context>("push_context")
      .function<&pop_context>("pop_context")
      .function<&set_context>("set_context")
      .function<&current_context>("current_context")
      .function<&has_context>("has_context?")
      .function<&define_context>("__define_context")
      .function<&set_scene_context>("__set_scene_context");
}

}  // namespace gmr::bindings
