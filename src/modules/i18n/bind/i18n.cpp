#include "modules/i18n/locale.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {

namespace {

using namespace ruby;

// Translations are written in Ruby. This tells them of changed files.
class Translations final : public Subsystem {
 public:
  explicit Translations(Vm& vm) : vm_(vm) {
    vm.provide(locale_);
    Module(vm, "I18n")
        .function<&Locale::right_to_left>("right_to_left?")
        .function<&Locale::set_right_to_left>("__set_right_to_left");
  }

  void asset_changed(const std::string& path) override {
    if (!path.starts_with("locales/")) return;
    const Arena arena(vm_.mrb());
    call(vm_, vm_.module("I18n"), "__file_changed", path);
  }

 private:
  Vm& vm_;
  Locale locale_;
};

}  // namespace

std::unique_ptr<Subsystem> bind_i18n(Vm& vm) { return std::make_unique<Translations>(vm); }

}  // namespace gmr::bindings
