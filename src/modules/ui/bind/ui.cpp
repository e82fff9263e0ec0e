#include "modules/ui/bind/ui.hpp"

#include <bit>

#include "modules/i18n/locale.hpp"
#include "modules/input/input_takers.hpp"
#include "modules/text/text_painter.hpp"
#include "modules/ui/widget_parts.hpp"
#include "script/binder.hpp"
#include "script/callback.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;
using ui::Interface;
using ui::Node;

std::uint64_t hash_id_within(mrb_state* mrb, mrb_value id, int& budget) {
  if (--budget < 0) fail(Fault::range, "an id has too many parts");
  if (mrb_symbol_p(id)) return ui::mix(1, mrb_symbol(id));
  if (mrb_integer_p(id)) return ui::mix(2, static_cast<std::uint64_t>(mrb_integer(id)));
  if (mrb_float_p(id)) return ui::mix(3, std::bit_cast<std::uint64_t>(mrb_float(id)));
  std::uint64_t hash = mrb_string_p(id) ? 4 : 5;
  if (mrb_string_p(id)) {
    for (const char byte : from_ruby<std::string_view>(mrb, id)) {
      hash = ui::mix(hash, static_cast<std::uint8_t>(byte));
    }
  } else if (mrb_array_p(id)) {
    for (mrb_int i = 0; i < RARRAY_LEN(id); ++i) {
      hash = ui::mix(hash, hash_id_within(mrb, RARRAY_PTR(id)[i], budget));
    }
  } else {
    hash = ui::mix(6, static_cast<std::uint64_t>(mrb_obj_id(id)));
  }
  return hash;
}

auto custom_drawer(Vm& vm) {
  return [&vm](const Node& node, const Rect& rect) {
    const Arena arena(vm.mrb());
    call_block(vm, node.block, rect);
  };
}

// Returns nothing for a choice that is no longer in its Array.
std::optional<mrb_value> argument_of(mrb_state* mrb, const ui::Call& due) {
  return std::visit(
      [&]<class T>(const T& argument) -> std::optional<mrb_value> {
        if constexpr (std::same_as<T, std::monostate>) {
          return mrb_nil_value();
        } else if constexpr (std::same_as<T, ui::Choice>) {
          const mrb_value among = to_ruby(mrb, argument.among);
          if (argument.index >= RARRAY_LEN(among)) return std::nullopt;
          return RARRAY_PTR(among)[argument.index];
        } else {
          return to_ruby(mrb, argument);
        }
      },
      due.argument);
}

// A block may cover or end its scene, whose other blocks are then dropped.
void run_calls(Vm& vm, ui::Interaction& interaction) {
  for (std::size_t i = 0; i < interaction.sounds.size(); ++i) {
    call(vm, *interaction.sounds[i], "play");
  }
  for (std::size_t i = 0; i < interaction.calls.size(); ++i) {
    const Arena arena(vm.mrb());
    const ui::Call& due = interaction.calls[i];
    if (!due.page->runs()) continue;
    if (std::holds_alternative<std::monostate>(due.argument)) {
      run_callback(vm, *due.page, due.block);
    } else if (const auto argument = argument_of(vm.mrb(), due)) {
      run_callback(vm, *due.page, due.block, *argument);
    }
  }
}

class UserInterface final : public Subsystem {
 public:
  explicit UserInterface(Vm& vm)
      : interface_({vm.service<RunningThings>(), vm.service<Log>(), vm.service<Clock>(),
                    vm.service<Screen>(), vm.service<InputState>(), vm.service<Graphics>(),
                    vm.service<DrawBlocks>(), vm.service<TextPainter>(), vm.service<TextInput>(),
                    vm.service<Desktop>()}) {
    vm.provide(interface_);
    vm.service<InputTakers>().add(
        InputTakers::Turn::ui, [this](const InputEvent& event) { return interface_.take(event); });
    auto& phases = vm.service<Phases>();
    phases.join("ui input", [this, &vm](double /*dt*/) {
      interface_.step();
      run_calls(vm, interface_.interaction);
    });
    phases.join("ui draw",
                [this, &vm](double /*dt*/) { interface_.finish_drawing(custom_drawer(vm)); });
    phases.join("end of frame", [this](double /*dt*/) { interface_.end_frame(); });
  }

  void will_reload() override { interface_.forget_script_values(); }

 private:
  Interface interface_;
};

// A Fiber can leave one UI.draw and come back in another, so each has a number.
std::int64_t begin(Vm& vm, Interface& interface) {
  ui::Page* page = interface.pages.entered();
  if (page == nullptr) interface.pages.start(*(page = &vm.make<ui::Page>()));
  interface.begin(*page);
  return *interface.builder.tree();
}

void finish(Vm& vm, Interface& interface, Locale& locale, std::int64_t tree) {
  if (interface.builder.tree() != tree) return;
  interface.finish(locale.right_to_left(), custom_drawer(vm));
}

void end(Interface& interface, std::int64_t tree) {
  if (interface.builder.tree() == tree) interface.builder.end();
}

WidgetBuilder& new_builder(Vm& vm) { return vm.make<WidgetBuilder>(); }

ui::WidgetName name_of(Vm& vm, mrb_value name) {
  ui::WidgetName result{hash_id(vm.mrb(), name)};
  if (mrb_string_p(name)) result.text = from_ruby<std::string>(vm.mrb(), name);
  return result;
}

// A widget with no id goes by its text.
mrb_value focus(Vm& vm, Interface& interface) {
  const Node* node = interface.pages.focused();
  if (node == nullptr) return mrb_nil_value();
  return node->id ? to_ruby(vm.mrb(), node->id) : to_ruby(vm.mrb(), node->text.string());
}

void set_focus(Vm& vm, Interface& interface, mrb_value name) {
  if (mrb_nil_p(name)) return interface.pages.clear_focus();
  interface.pages.request_focus(name_of(vm, name), describe(vm.mrb(), name));
}

mrb_value find(Vm& vm, Interface& interface, mrb_value name) {
  Node* node = interface.pages.find(name_of(vm, name));
  if (node == nullptr) return mrb_nil_value();
  // Making a Ruby object can run the collector, which must not free the page.
  peer_of(vm.mrb(), node->page);
  const bool can_click = node->page.runs() && node->visible_rect().w > 0;
  const bool has_detail = node->kind == ui::Kind::select || node->kind == ui::Kind::binding;
  return HashBuilder(vm.mrb())
      .set("id", node->id)
      .set("rect", node->rect)
      .set("text", node->text.string())
      .set("value_text", has_detail ? std::optional(node->detail.string()) : std::nullopt)
      .set("focused", interface.pages.focused() == node)
      .set("disabled", node->disabled)
      .set("point", can_click ? std::optional(ui::click_point(*node)) : std::nullopt)
      .value();
}

std::vector<std::string> shown_texts(Interface& interface) {
  std::vector<std::string> texts;
  interface.pages.each([&](const ui::Page& page) {
    for (const Node* node : page.shown) {
      if (page.is_visible && !node->text.empty()) texts.push_back(node->text.string());
    }
  });
  return texts;
}

bool has_focus_request(Interface& interface) { return interface.pages.has_focus_request(); }
bool shows_outlines(Interface& interface) { return interface.shows_outlines; }
void set_outlines(Interface& interface, bool on) { interface.shows_outlines = on; }

}  // namespace

std::uint64_t hash_id(mrb_state* mrb, mrb_value id) {
  int budget = 64;
  return hash_id_within(mrb, id, budget);
}

std::unique_ptr<Subsystem> bind_ui(Vm& vm) {
  auto subsystem = std::make_unique<UserInterface>(vm);
  Module(vm, "UI")
      .function<&Interface::mouse_is_over>("hovered?")
      .function<&shows_outlines>("outlines?")
      .function<&set_outlines>("outlines=")
      .function<&focus>("__focus")
      .function<&set_focus>("__set_focus")
      .function<&has_focus_request>("__focus_waits?")
      .function<&find>("__find")
      .function<&shown_texts>("__texts")
      .function<&new_builder>("__new_builder")
      .function<&begin>("__begin")
      .function<&finish>("__finish")
      .function<&end>("__end");
  const Class<ui::Page, Running> page(vm, "Internal::UIPage");
  bind_theme(vm);
  bind_widgets(vm);
  return subsystem;
}

}  // namespace gmr::bindings
