#include "base/phases.hpp"

#include <stdexcept>

#include "base/error.hpp"

namespace gmr {

void Phases::declare(std::span<const std::string_view> names) {
  for (const std::string_view name : names) phases_.push_back({name, {}});
}

void Phases::join(std::string_view name, Work work) { find(name).work.push_back(std::move(work)); }

void Phases::run(std::string_view name, double dt) {
  for (const Work& work : find(name).work) work(dt);
}

Phases::Phase& Phases::find(std::string_view name) {
  for (Phase& phase : phases_) {
    if (phase.name == name) return phase;
  }
  throw std::logic_error(text("the frame has no phase named \"", name, "\""));
}

}  // namespace gmr
