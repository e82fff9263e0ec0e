#pragma once

// For the layer's source files only. SDL's copy of the Khronos header gives the types and
// constants on every platform; nothing here calls SDL.
#define NOUSER  // or <windows.h>, which it includes, makes DrawState a macro
#define GL_GLEXT_PROTOTYPES
#include <SDL3/SDL_opengl.h>

#include "backends/gl/gl_context.hpp"

// What the renderer uses, all of it in both OpenGL 3.3 core and WebGL 2.
// clang-format off
#define GMR_GL_FUNCTIONS(X) \
  X(ActiveTexture) X(AttachShader) X(BindAttribLocation) X(BindBuffer) X(BindFramebuffer) \
  X(BindSampler) X(BindTexture) X(BindVertexArray) X(BlendFuncSeparate) X(BufferData) X(Clear) \
  X(ClearColor) X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteFramebuffers) \
  X(DeleteProgram) X(DeleteShader) X(DeleteTextures) X(Disable) X(DisableVertexAttribArray) \
  X(DrawElements) X(Enable) X(EnableVertexAttribArray) X(Finish) X(FramebufferTexture2D) \
  X(GenBuffers) X(GenFramebuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GetError) \
  X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) \
  X(GetString) X(GetUniformLocation) X(LinkProgram) X(ReadPixels) X(SamplerParameteri) \
  X(ShaderSource) X(TexImage2D) X(TexParameteri) X(TexSubImage2D) X(Uniform1fv) X(Uniform1i) \
  X(Uniform1iv) X(Uniform2fv) X(Uniform2iv) X(Uniform3fv) X(Uniform3iv) X(Uniform4f) \
  X(Uniform4fv) X(Uniform4iv) X(UniformMatrix2fv) X(UniformMatrix3fv) X(UniformMatrix4fv) \
  X(UseProgram) X(VertexAttribPointer) X(Viewport) X(BlitFramebuffer)
// clang-format on

namespace gmr {

// gl.Clear is glClear, and so on.
struct Gl {
  // Throws if the context lacks a function.
  Gl(GlLoader load, GlThread& thread);
  // Every way into the layer that uses OpenGL starts with this, in case a frame is being drawn on
  // the other thread.
  void claim() const;

  GlThread& thread;

#define GMR_GL_MEMBER(name) decltype(&gl##name) name = nullptr;
  GMR_GL_FUNCTIONS(GMR_GL_MEMBER)
#undef GMR_GL_MEMBER
};

}  // namespace gmr
