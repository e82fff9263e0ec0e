#include "devtools/tools.hpp"

#include "devtools/inspector.hpp"
#include "script/binder.hpp"
#include "script/method_ledger.hpp"
#include "script/profiler.hpp"

namespace gmr {

std::span<const std::uint8_t> devtools_bytecode();

namespace {

// By its name without the @, so that a use through an attr_reader is found too.
bool mentions(std::string_view code, std::string_view variable) {
  const std::string_view word = variable.substr(1);
  const auto is_letter = [&](std::size_t i) {
    return i < code.size() && (std::isalnum(static_cast<unsigned char>(code[i])) || code[i] == '_');
  };
  for (std::size_t at = code.find(word); at != std::string_view::npos;
       at = code.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

void ask_to_rewind(Engine& engine, std::int64_t frames) {
  if (frames < 0) fail(Fault::argument, "rewind: the frames cannot be negative, got ", frames);
  // When the timeline replays this very entry, it has been obeyed already.
  if (engine.state().backstage) return;
  if (!engine.surroundings().on_rewind) {
    fail(Fault::state, "rewind: this run has no timeline. It is for the console and for tests");
  }
  engine.surroundings().on_rewind(frames);
}

class DeveloperTools final : public EngineTools {
 public:
  DeveloperTools(Engine& engine, bool profile)
      : vm_(engine.vm()), reloadable_(engine.def().reloadable) {
    if (profile && !engine.state().backstage) profiler_.emplace(vm_);
  }

  void bind() override {
    vm_.provide(ledger_);
    ruby::Module(vm_, "Internal").function<&ask_to_rewind>("rewind");
    vm_.load_built_in(devtools_bytecode());
    inspector_.emplace(vm_.service<Engine>());
    vm_.service<Phases>().join("file watches", [this](double /*dt*/) {
      if (reloadable_) ruby::call(vm_, vm_.module("Internal::Watch"), "run_due");
    });
  }

  void before_scripts() override {
    if (inspector_) inspector_->will_reload();
    if (reloadable_) ledger_.begin(vm_);
  }
  void after_scripts() override {
    if (reloadable_) ledger_.end(vm_);
  }

  void explain(ErrorReport& report) const override {
    if (report.message.find("nil") == std::string::npos &&
        report.message.find("Nil") == std::string::npos)
      return;
    for (const auto& [number, code] : report.source) {
      for (const std::string& variable : ledger_.added_variables()) {
        if (number > report.line || !mentions(code, variable)) continue;
        report.hint =
            text(variable, " was added to `initialize` by a reload, so objects made before",
                 " that do not have it. Press F5 to restart.");
      }
    }
  }

  void frame_began() override {
    if (profiler_) profiler_->discard();
  }
  void phase_ended(std::string_view phase) override {
    if (profiler_) profiler_->charge(phase);
  }
  void frame_ended(const FrameTimes& times) override {
    phase_ended("rendering");
    if (inspector_) inspector_->frame_ended(times);
  }
  void closing() override {
    if (profiler_) vm_.service<Log>().warn(profiler_->report());
  }

 private:
  ruby::Vm& vm_;
  bool reloadable_;
  MethodLedger ledger_;
  std::optional<Inspector> inspector_;
  std::optional<Profiler> profiler_;
};

}  // namespace

void add_developer_tools(EngineDef& def, bool profile) {
  def.make_tools = [profile](Engine& engine) {
    return std::make_unique<DeveloperTools>(engine, profile);
  };
}

}  // namespace gmr
