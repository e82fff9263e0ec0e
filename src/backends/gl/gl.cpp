#include "backends/gl/gl.hpp"

#include "backends/gl/gl_thread.hpp"
#include "base/error.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>
#endif

namespace gmr {
namespace {

template <class Function>
void find(GlLoader load, const char* name, Function& function) {
  function = reinterpret_cast<Function>(load(name));
  if (function == nullptr) fail(Fault::state, "the graphics driver has no ", name);
}

}  // namespace

bool is_context_lost() {
#ifdef __EMSCRIPTEN__
  return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
#else
  return false;
#endif
}

void Gl::claim() const { thread.claim(); }

Gl::Gl(GlLoader load, GlThread& thread) : thread(thread) {
#define GMR_GL_FIND(name) find(load, "gl" #name, name);
  GMR_GL_FUNCTIONS(GMR_GL_FIND)
#undef GMR_GL_FIND
}

}  // namespace gmr
