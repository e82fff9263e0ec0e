#pragma once

#include <map>
#include <vector>

#include "backends/gl/programs.hpp"
#include "modules/graphics/effects/shader_source.hpp"

namespace gmr {

// The shaders that a game loads. The image being drawn is
// on texture unit 0, and a shader's own textures are on the next units, in order.
class GpuShaders final : public ShaderStore {
 public:
  explicit GpuShaders(const Gl& gl) : gl_(gl) {}

  ShaderId create(const ShaderSource& source) override;
  std::string web_errors(const ShaderSource& source) override;
  void destroy(ShaderId id) override { destroyed_.push_back(id); }
  bool has_destroyed() const { return !destroyed_.empty() || !retired_.empty(); }
  // Call when no queued draw is left.
  void free_destroyed();
  // The programs have gone with a lost context. Each is linked again when it is next used.
  void forget_programs();

  const Program& program(const DrawState& state) { return entry_for(state).program; }
  // Gives a state's numbers to its shader, whose program is current.
  void send(const DrawState& state, Size target, bool bottom_first);

 private:
  struct Slot {
    Uniform uniform;
    int location = -1;
  };
  struct Entry {
    Program program;
    int frame = -1;  // the location of what the engine tells every shader
    std::vector<Slot> slots;
  };

  struct Variants {
    Entry plain;
    Entry masked;  // linked on first use
    ShaderSource source;
  };

  Entry link(const ShaderSource& source, bool masked);
  const Entry& entry_for(const DrawState& state);
  void send(const Slot& slot, std::span<const float> numbers);

  const Gl& gl_;
  std::map<ShaderId, Variants> shaders_;
  std::vector<ShaderId> destroyed_;
  std::vector<ShaderId> retired_;  // destroyed in the last frame, which may be drawn again
  std::vector<int> integers_;
  std::uint32_t last_id_ = 0;
};

}  // namespace gmr
