#pragma once

#include <string>
#include <vector>

#include "modules/graphics/screen.hpp"

namespace gmr {

struct Monitor {
  std::string name;
  Size size;
  double refresh_rate = 0;  // 0 if unknown
};

// What a game can do with the system's window. Sizes are in points unless they say pixels.
class WindowControl {
 public:
  virtual Size pixels() const = 0;
  virtual void set_size(Size size) = 0;
  virtual void set_title(const std::string& title) = 0;
  virtual bool fullscreen() const = 0;
  virtual void set_fullscreen(bool on) = 0;
  virtual bool cursor_visible() const = 0;
  virtual void set_cursor_visible(bool visible) = 0;
  virtual std::vector<Monitor> monitors() const = 0;

 protected:
  ~WindowControl() = default;
};

}  // namespace gmr
