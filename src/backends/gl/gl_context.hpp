#pragma once

namespace gmr {

struct Gl;
class GlThread;

// Finds a function of the current OpenGL context by name.
using GlFunction = void (*)();
using GlLoader = GlFunction (*)(const char* name);

// A window with an OpenGL context, as the renderer needs it. Any thread may call these, and
// each says whether it worked.
class GlSurface {
 public:
  // Takes the context for this thread, or gives it up.
  virtual bool make_current(bool current) = 0;
  virtual bool present() = 0;

 protected:
  ~GlSurface() = default;
};

}  // namespace gmr
