#include "modules/input/bind/input.hpp"
#include "script/binder.hpp"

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

// A context with no actions is useful, so it needs no definition. A name that is close to a defined
// one is taken for a typo.
void check_context(Vm& vm, const ActionService& service, Symbol name) {
  const auto& defined = service.defined_contexts;
  if (defined.contains(name.id)) return;
  const auto words = spell(vm, std::vector<Actions::Name>(defined.begin(), defined.end()));
  const std::vector<std::string_view> known(words.begin(), words.end());
  const std::string_view given = name_from(vm.mrb(), mrb_symbol_value(name.id));
  if (!nearest(given, known).empty()) fail_unknown("input context", given, known);
}

void push_context(Vm& vm, ActionService& service, Symbol name, const PushOptions& options) {
  check_context(vm, service, name);
  const bool would_double = vm.service<Reload>().under_way() && service.actions.on_stack(name.id);
  if (!would_double && !vm.service<Reload>().keeps_stacks())
    service.actions.push({name.id, options.blocks_global});
}

void pop_context(Vm& vm, ActionService& service) {
  if (!vm.service<Reload>().keeps_stacks()) service.actions.pop();
}

void set_context(Vm& vm, ActionService& service, mrb_value name, const PushOptions& options) {
  std::optional<Actions::Context> context;
  if (const auto symbol = from_ruby<std::optional<Symbol>>(vm.mrb(), name)) {
    check_context(vm, service, *symbol);
    context = {symbol->id, options.blocks_global};
  }
  if (!vm.service<Reload>().keeps_stacks()) service.actions.replace_all(context);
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
