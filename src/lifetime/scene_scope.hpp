#pragma once

#include "lifetime/running.hpp"

namespace gmr {

// The scope of a scene, which also knows how far in its life that scene is.
class SceneScope final : public Scope {
 public:
  enum class Status : std::uint8_t { initializing, never_loaded, loaded, unloaded };
  Status status = Status::never_loaded;

  // The game's own scope, which null also stands for, is always loaded.
  static Status status_of(const Scope* scope) {
    const auto* scene = dynamic_cast<const SceneScope*>(scope);
    return scene != nullptr ? scene->status : Status::loaded;
  }
};

}  // namespace gmr
