#pragma once

#include <map>
#include <set>

#include "base/readings.hpp"
#include "engine/project.hpp"
#include "script/vm.hpp"

namespace gmr {

// Compiles and evaluates a game's scripts, and is `require`. Each call may raise.
class ScriptLoader : public Traceable {
 public:
  ScriptLoader(const Project& project, Readings& readings)
      : project_(project), readings_(readings) {}
  void bind(ruby::Vm& vm);

  // Changes nothing unless every script compiles.
  void compile_all(ruby::Vm& vm);
  void evaluate_all(ruby::Vm& vm);
  // Evaluates a file that is not one of the game's scripts, once, and lets it require its like.
  void evaluate_test_file(ruby::Vm& vm, const std::string& name);
  // Every script that has run, those that were only required too.
  const std::set<std::string>& evaluated() const { return evaluated_; }
  // For an unknown constant, what to do if a script that is yet to load defines it.
  std::string load_order_hint(const ruby::ScriptError& error) const;

  // Both say whether they loaded the file just now.
  bool require(ruby::Vm& vm, const std::string& feature);
  bool require_relative(ruby::Vm& vm, const std::string& feature);

  void trace(Tracer& tracer) const override;

 private:
  mrb_value compile(ruby::Vm& vm, const std::string& name) const;
  bool can_load(const std::string& name) const;
  bool load(ruby::Vm& vm, const std::string& name);
  [[noreturn]] void fail_to_find(ruby::Vm& vm, const std::string& name) const;

  const Project& project_;
  Readings& readings_;
  std::vector<std::string> order_;
  std::map<std::string, ScriptValue> compiled_;
  std::set<std::string> evaluated_;
  bool testing_ = false;
};

}  // namespace gmr
