#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace gmr {

// The named steps of a frame, which modules join. engine/frame.cpp has the names and their order.
class Phases {
 public:
  // It is given the game time that the phase covers.
  using Work = std::function<void(double dt)>;

  void declare(std::span<const std::string_view> names);
  // Work runs in the order that it joined. Throws for a name that the frame does not have.
  void join(std::string_view name, Work work);
  void run(std::string_view name, double dt);

 private:
  struct Phase {
    std::string_view name;
    std::vector<Work> work;
  };
  Phase& find(std::string_view name);

  std::vector<Phase> phases_;
};

}  // namespace gmr
