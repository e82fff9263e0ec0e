#pragma once

namespace gmr {

struct Gl;

// Finds a function of the current OpenGL context by name.
using GlFunction = void (*)();
using GlLoader = GlFunction (*)(const char* name);

}  // namespace gmr
