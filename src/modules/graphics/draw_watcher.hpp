#pragma once

#include <cstdint>

namespace gmr {

class Transform;

// Hears where one draw ends and the next begins, so that quads can be traced back to their source.
class DrawWatcher {
 public:
  // What is added to the list from now on is one draw. It may add nothing.
  virtual void draw_began(const Transform* transform) = 0;

  // A widget is declared by one line of the game and painted later. All that is drawn between
  // `painting(key)` and `painting(0)` belongs to the line that declared that key.
  virtual void declared(std::uint64_t key) = 0;
  virtual void painting(std::uint64_t key) = 0;

 protected:
  ~DrawWatcher() = default;
};

}  // namespace gmr
