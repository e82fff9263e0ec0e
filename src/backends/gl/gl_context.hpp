#pragma once

namespace gmr {

struct Gl;
class GlThread;

// A browser may take the context away at any moment, with all that was made in it.
#ifdef __EMSCRIPTEN__
inline constexpr bool context_can_be_lost = true;
#else
inline constexpr bool context_can_be_lost = false;
#endif
// While it is, calls do nothing and fail for no fault of their own.
bool is_context_lost();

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
