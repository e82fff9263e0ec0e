#include "engine/script_loader.hpp"

#include <algorithm>

#include "engine/recorded_files.hpp"
#include "script/binder.hpp"
#include "script/compiler.hpp"
#include "script/reflection.hpp"

namespace gmr {
namespace {

using namespace ruby;

// What games require out of habit, and have already.
constexpr std::array<std::string_view, 9> built_in{
    "enumerator", "fiber", "forwardable", "json", "ostruct", "pp", "set", "singleton", "time"};

std::string with_extension(const std::string& feature) {
  return feature.ends_with(".rb") ? feature : feature + ".rb";
}

bool defines(std::string_view source, std::string_view constant) {
  for (const char* end : {"\n", "\r", " ", ";", "<"}) {
    for (const char* keyword : {"class ", "module "}) {
      if (source.find(text(keyword, constant, end)) != std::string_view::npos) return true;
    }
  }
  return text("\n", source).find(text("\n", constant, " = ")) != std::string::npos;
}

}  // namespace

void ScriptLoader::bind(Vm& vm) {
  RClass* script_error = mrb_class_get(vm.mrb(), "ScriptError");
  mrb_define_class(vm.mrb(), "LoadError", script_error);
  Module(vm, vm.kernel())
      .mixed_in<&ScriptLoader::require>("require")
      .mixed_in<&ScriptLoader::require_relative>("require_relative");
}

mrb_value ScriptLoader::compile(Vm& vm, const std::string& name) const {
  const std::string bytes = readings_.read(text(Readings::source, "script ", name),
                                           [&] { return project_.read_script(name); });
  return project_.compiled ? from_bytecode(vm, bytes, name) : ruby::compile(vm, bytes, name);
}

void ScriptLoader::compile_all(Vm& vm) {
  const Arena arena(vm.mrb());
  std::vector<std::string> order = split_names(readings_.read(
      text(Readings::source, "scripts"), [&] { return joined_names(project_.script_names()); }));
  std::vector<mrb_value> codes;
  codes.reserve(order.size());
  for (const std::string& name : order) codes.push_back(compile(vm, name));

  compiled_.clear();
  for (std::size_t i = 0; i < order.size(); ++i) {
    compiled_[order[i]] = from_ruby<ScriptValue>(vm.mrb(), codes[i]);
  }
  order_ = std::move(order);
}

void ScriptLoader::evaluate_all(Vm& vm) {
  evaluated_.clear();
  for (const std::string& name : order_) load(vm, name);
}

void ScriptLoader::evaluate_test_file(Vm& vm, const std::string& name) {
  testing_ = true;
  load(vm, name);
}

std::string ScriptLoader::load_order_hint(const ScriptError& error) const {
  if (project_.compiled || !error.message.starts_with("uninitialized constant ")) return "";
  const std::string constant = error.message.substr(error.message.find_last_of(" :") + 1);
  for (const std::string& name : order_) {
    try {
      if (evaluated_.contains(name) || !defines(project_.read_script(name), constant)) continue;
    } catch (const Error&) {
      continue;  // it has gone since
    }
    const std::size_t start = project_.scripts_prefix.size();
    return text(constant, " is in ", name, ", which loads later. Put require \"",
                name.substr(start, name.size() - start - 3), "\" before this line.");
  }
  return "";
}

// A game with a folder can load only its scripts, since an export holds nothing else.
bool ScriptLoader::can_load(const std::string& name) const {
  if (compiled_.contains(name)) return true;
  if (!testing_ && project_.only_script.empty()) return false;
  return Files(project_.root, "").exists(Root::assets, name);
}

bool ScriptLoader::load(Vm& vm, const std::string& name) {
  if (!evaluated_.insert(name).second) return false;
  const Arena arena(vm.mrb());
  const auto known = compiled_.find(name);
  run_top_level(vm,
                known != compiled_.end() ? to_ruby(vm.mrb(), known->second) : compile(vm, name));
  claim_hooks(vm);
  return true;
}

bool ScriptLoader::require(Vm& vm, const std::string& feature) {
  const std::string file = Files::normalize(with_extension(feature));
  const std::string beside_scripts = Files::beside(project_.scripts_prefix + "main.rb", file);
  for (const std::string& name : {beside_scripts, file, "game/" + file, "test/" + file}) {
    if (can_load(name)) return load(vm, name);
  }
  if (std::find(built_in.begin(), built_in.end(), feature) != built_in.end()) return false;
  fail_to_find(vm, beside_scripts);
}

bool ScriptLoader::require_relative(Vm& vm, const std::string& feature) {
  const std::string name = Files::beside(calling_file(vm.mrb()), with_extension(feature));
  if (!can_load(name)) fail_to_find(vm, name);
  return load(vm, name);
}

void ScriptLoader::fail_to_find(Vm& vm, const std::string& name) const {
  const std::vector<std::string_view> names(order_.begin(), order_.end());
  const std::string_view guess = nearest(name, names);
  const std::string message =
      text("there is no script ", name, guess.empty() ? "" : text("; did you mean ", guess, "?"));
  mrb_raise(vm.mrb(), mrb_class_get(vm.mrb(), "LoadError"), message.c_str());
  __builtin_unreachable();
}

void ScriptLoader::trace(Tracer& tracer) const {
  for (const auto& [name, code] : compiled_) tracer.mark(code);
}

}  // namespace gmr
