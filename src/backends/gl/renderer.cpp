#include "backends/gl/renderer.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "backends/gl/gl.hpp"
#include "backends/gl/gl_thread.hpp"

namespace gmr {
namespace {

std::string gl_string(const Gl& gl, GLenum name) {
  const auto* letters = reinterpret_cast<const char*>(gl.GetString(name));
  return letters != nullptr ? letters : "";
}

// OpenGL takes an offset into a buffer in the place of a pointer.
const void* at_offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

GLuint location(Attribute attribute) { return static_cast<GLuint>(attribute); }

GLuint new_buffer(const Gl& gl, GLenum kind) {
  GLuint name = 0;
  gl.GenBuffers(1, &name);
  gl.BindBuffer(kind, name);
  return name;
}

template <class T>
void fill_buffer(const Gl& gl, GLenum kind, std::span<const T> items, GLenum usage) {
  gl.BufferData(kind, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

std::size_t sampler_index(Filter filter, bool repeats) {
  return static_cast<std::size_t>(filter) * 2 + (repeats ? 1 : 0);
}

// Colours are premultiplied, and each mode leaves a canvas so. Added light covers nothing, so it
// leaves alpha alone.
void set_blend(const Gl& gl, Blend blend) {
  switch (blend) {
    case Blend::normal:
      return gl.BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    case Blend::add: return gl.BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    case Blend::multiply:
      return gl.BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    case Blend::light: return gl.BlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_ONE);
  }
}

// A pass that starts from no texture, such as a light map's, serves only its own frame's picture.
bool is_only_for_picture(const CanvasPass& pass) { return pass.start_from == TextureId::none; }

int count_calls(Batcher& batcher, DrawList& list) {
  list.sort();
  batcher.build(list);
  return static_cast<int>(
      std::ranges::count_if(batcher.batches(), [](const auto& batch) { return batch.count > 0; }));
}

}  // namespace

Renderer::Renderer(GlLoader load, GlSurface& surface, bool offscreen)
    : surface_(surface),
      thread_(std::make_shared<GlThread>(surface)),
      gl_(std::make_shared<Gl>(load, *thread_)),
      info_{gl_string(*gl_, GL_VENDOR), gl_string(*gl_, GL_RENDERER), gl_string(*gl_, GL_VERSION),
            gl_string(*gl_, GL_SHADING_LANGUAGE_VERSION)},
      textures_(*gl_),
      programs_(std::make_shared<Programs>(*gl_)),
      shaders_(*gl_),
      offscreen_(offscreen),
      white_(textures_.create({1, 1}, std::array<std::uint8_t, 4>{255, 255, 255, 255}.data())) {
  set_up_context();
}

void Renderer::set_up_context() {
  const Gl& gl = *gl_;
  *indexed_quads_ = 0;
  GLuint vertex_array = 0;
  gl.GenVertexArrays(1, &vertex_array);
  gl.BindVertexArray(vertex_array);
  new_buffer(gl, GL_ELEMENT_ARRAY_BUFFER);

  vertex_buffer_ = new_buffer(gl, GL_ARRAY_BUFFER);
  const auto describe = [&](Attribute attribute, int count, GLenum type, std::size_t offset) {
    gl.EnableVertexAttribArray(location(attribute));
    gl.VertexAttribPointer(location(attribute), count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                           sizeof(Vertex), at_offset(offset));
  };
  describe(Attribute::position, 2, GL_FLOAT, offsetof(Vertex, x));
  describe(Attribute::uv, 2, GL_FLOAT, offsetof(Vertex, u));
  describe(Attribute::color, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
  // Some GPUs fetch only from multiples of four bytes, so a slot is padded to that.
  slot_buffer_ = new_buffer(gl, GL_ARRAY_BUFFER);
  gl.VertexAttribPointer(location(Attribute::slot), 4, GL_UNSIGNED_BYTE, GL_FALSE, 0, nullptr);

  gl.GenSamplers(samplers_.size(), samplers_.data());
  for (const Filter filter : {Filter::point, Filter::bilinear}) {
    for (const bool repeats : {false, true}) {
      const GLuint sampler = samplers_[sampler_index(filter, repeats)];
      const GLint mode = filter == Filter::point ? GL_NEAREST : GL_LINEAR;
      const GLint wrap = repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
      gl.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, mode);
      gl.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, mode);
      gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
      gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
    }
  }
  gl.GenFramebuffers(1, &canvas_framebuffer_);
  gl.Disable(GL_DITHER);
  gl.Enable(GL_BLEND);
}

Renderer::Renderer(Renderer& first, bool offscreen)
    : surface_(first.surface_),
      thread_(first.thread_),
      gl_(first.gl_),
      info_(first.info_),
      textures_(*gl_, first.textures_),
      programs_(first.programs_),
      shaders_(*gl_),
      offscreen_(offscreen),
      canvas_framebuffer_(first.canvas_framebuffer_),
      white_(first.white_),
      samplers_(first.samplers_),
      vertex_buffer_(first.vertex_buffer_),
      slot_buffer_(first.slot_buffer_),
      indexed_quads_(first.indexed_quads_) {
  gl_->claim();
}

Renderer::~Renderer() {
  // The last one ends the thread, which gives the context back for the rest to use.
  if (thread_.use_count() == 1) {
    thread_.reset();
    return;
  }
  gl_->claim();
  for (auto* framebuffer : {&offscreen_target_, &frame_, &kept_frame_}) framebuffer->reset();
  offscreen_ = false;
  end_frame();
  end_frame();
}

void Renderer::set_offscreen(bool offscreen) {
  gl_->claim();
  offscreen_ = offscreen;
  offscreen_target_.reset();
  deferred_ = false;
}

void Renderer::fit(std::unique_ptr<Framebuffer>& framebuffer, Size size) {
  if (framebuffer == nullptr || framebuffer->size() != size) {
    framebuffer = std::make_unique<Framebuffer>(*gl_, textures_, size);
  }
}

Renderer::Target Renderer::window_target() const {
  return {offscreen_target_ != nullptr ? offscreen_target_->name() : 0, window_pixels_};
}

bool Renderer::needs_own_frame(const DrawList& list, const Screen& screen) {
  return screen.is_virtual() || list.screen_state().shader != ShaderId::none;
}

int Renderer::draw_frame(DrawList& list, const Screen& screen) {
  gl_->claim();
  window_pixels_ = screen.pixels();
  needs_own_frame(list, screen) ? fit(frame_, screen.target()) : frame_.reset();
  const bool passes_can_wait =
      offscreen_ && std::ranges::all_of(list.canvas_passes(), is_only_for_picture);
  const int calls = passes_can_wait ? 0 : draw_canvas_passes(list);
  if (!offscreen_) {
    taken_list_.drop_canvas_passes();
    std::swap(list, taken_list_);
    taken_screen_ = screen;
    last_frame_ = Kept::list;
    return calls + draw_to_window(taken_list_, screen);
  }
  deferred_ = true;
  return calls + take(list, screen);
}

int Renderer::take(DrawList& list, const Screen& screen) {
  int calls = count_calls(batcher_, list);
  for (CanvasPass& pass : list.canvas_passes()) calls += count_calls(batcher_, pass.list);
  taken_list_.drop_canvas_passes();
  std::swap(list, taken_list_);
  taken_screen_ = screen;
  last_frame_ = Kept::list;
  return calls;
}

void Renderer::draw_deferred_frame() {
  if (!std::exchange(deferred_, false)) return;
  if (offscreen_) fit(offscreen_target_, window_pixels_);
  draw_to_window(taken_list_, taken_screen_);
}

void Renderer::repeat_frame() {
  gl_->claim();
  deferred_ = true;
  draw_deferred_frame();
}

int Renderer::draw_to_window(DrawList& list, const Screen& screen) {
  return draw_through_frame(list, screen, window_target(), screen.viewport());
}

int Renderer::draw_through_frame(DrawList& list, const Screen& screen, const Target& target,
                                 const Rect& place) {
  draw_canvas_passes(list);  // those that have waited
  if (frame_ == nullptr) return draw(list, target, true);
  const int calls = draw(list, {frame_->name(), screen.target(), false}, true);
  copy({frame_->texture(), screen.filter()}, list.screen_state(), place, target);
  return calls;
}

// The draw thread creates and frees no GL object, so the two threads share no list.
std::optional<int> Renderer::draw_ahead(DrawList& list, const Screen& screen) {
  const bool fits = needs_own_frame(list, screen)
                        ? frame_ != nullptr && frame_->size() == screen.target()
                        : frame_ == nullptr;
  if (!fits || offscreen_ || !list.canvas_passes().empty() || textures_.has_destroyed() ||
      shaders_.has_destroyed()) {
    return std::nullopt;
  }
  list.sort();  // while the last frame is still being drawn
  if (!thread_->lend()) return std::nullopt;
  const int calls = take(list, screen);
  window_pixels_ = screen.pixels();
  drew_ahead_ = true;
  thread_->start([this] {
    draw_to_window(taken_list_, taken_screen_);
    return surface_.present();
  });
  return calls;
}

void Renderer::present() {
  if (std::exchange(drew_ahead_, false)) return;
  gl_->claim();
  surface_.present();
}

void Renderer::attach_canvas(TextureId texture) {
  gl_->BindFramebuffer(GL_FRAMEBUFFER, canvas_framebuffer_);
  gl_->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                            textures_.name(texture), 0);
}

void Renderer::redraw_last_frame(TextureId target) {
  gl_->claim();
  draw_canvas_passes(taken_list_);
  attach_canvas(target);
  draw(taken_list_, {canvas_framebuffer_, last_frame_size(), false}, true);
  attach_canvas(TextureId::none);
}

int Renderer::draw_canvas_passes(DrawList& list) {
  if (list.canvas_passes().empty()) return 0;
  int calls = 0;
  for (CanvasPass& canvas_pass : list.canvas_passes()) {
    attach_canvas(canvas_pass.target);
    const Target target{canvas_framebuffer_, canvas_pass.size, false, false};
    if (!is_only_for_picture(canvas_pass) && canvas_pass.start_from != canvas_pass.target) {
      const Vec2 size = canvas_pass.size.vec();
      copy({canvas_pass.start_from}, {}, {0, 0, size.x, size.y}, target);
    }
    calls += draw(canvas_pass.list, target, true);
    if (!is_only_for_picture(canvas_pass)) {
      textures_.backups().note_painted(canvas_pass.target, canvas_pass.start_from);
    }
  }
  attach_canvas(TextureId::none);  // an attached texture could not be freed
  list.drop_canvas_passes();
  return calls;
}

void Renderer::copy(Sampler image, const DrawState& state, const Rect& place,
                    const Target& target) {
  const auto corner = [&](float u, float v) {
    return Vertex{static_cast<float>(place.x + place.w * u),
                  static_cast<float>(place.y + place.h * v), u, v, white};
  };
  copy_list_.reset(transparent);
  copy_list_.set_state(state);
  copy_list_.add({}, image, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
  draw(copy_list_, target, true);
}

void Renderer::draw_over(DrawList& list) {
  if (list.quads().empty()) return;
  draw_deferred_frame();
  draw(list, window_target(), false);
}

void Renderer::end_frame() {
  gl_->claim();
  textures_.free_destroyed();
  shaders_.free_destroyed();
  // With no window to present, the driver would queue many frames and then stall in one of them.
  if (offscreen_) gl_->Finish();
}

int Renderer::draw(DrawList& list, const Target& target, bool clears) {
  const Gl& gl = *gl_;
  list.sort();
  batcher_.build(list);
  upload(list.quads());
  gl.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  gl.Viewport(0, 0, target.size.width, target.size.height);

  int calls = 0;
  for (const Batcher::Batch& batch : batcher_.batches()) {
    if (batch.clear && clears) {
      const Color color = batch.clear->premultiplied();
      gl.ClearColor(color.r / 255.0F, color.g / 255.0F, color.b / 255.0F,
                    target.opaque ? 1 : color.a / 255.0F);
      gl.Clear(GL_COLOR_BUFFER_BIT);
    }
    if (batch.count == 0) continue;
    bind(batch, list.states()[batch.state], target);
    gl.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.count * 6), GL_UNSIGNED_INT,
                    at_offset(batch.first * sizeof(GLuint) * 6));
    ++calls;
  }
  return calls;
}

void Renderer::upload(std::span<const Quad> quads) {
  if (quads.empty()) return;
  const Gl& gl = *gl_;
  if (std::size_t& indexed = *indexed_quads_; quads.size() > indexed) {
    indexed = std::bit_ceil(quads.size());
    std::vector<GLuint> indices;
    indices.reserve(indexed * 6);
    for (GLuint first = 0; first < indexed * 4; first += 4) {
      for (const GLuint corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + corner);
    }
    fill_buffer<GLuint>(gl, GL_ELEMENT_ARRAY_BUFFER, indices, GL_STATIC_DRAW);
  }
  gl.BindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
  fill_buffer(gl, GL_ARRAY_BUFFER, quads, GL_STREAM_DRAW);
  if (!batcher_.slots().empty()) {
    gl.BindBuffer(GL_ARRAY_BUFFER, slot_buffer_);
    fill_buffer(gl, GL_ARRAY_BUFFER, batcher_.slots(), GL_STREAM_DRAW);
  }
}

void Renderer::bind(const Batcher::Batch& batch, const DrawState& state, const Target& target) {
  const Gl& gl = *gl_;
  const Program& program = state.shader == ShaderId::none
                               ? programs_->for_textures(batch.sampler_count, bool(state.mask))
                               : shaders_.program(state);
  gl.UseProgram(program.name);
  if (state.shader != ShaderId::none) shaders_.send(state, target.size, target.bottom_first);
  set_blend(gl, state.blend);
  const float up = target.bottom_first ? -1 : 1;
  gl.Uniform4f(program.to_clip, 2 / static_cast<float>(target.size.width),
               up * 2 / static_cast<float>(target.size.height), -1, -up);
  (batch.sampler_count > 1 ? gl.EnableVertexAttribArray
                           : gl.DisableVertexAttribArray)(location(Attribute::slot));

  // The program's spare units get white too, since one may still hold the texture being drawn to.
  GLuint unit = 0;
  for (; unit < std::bit_ceil(static_cast<GLuint>(batch.sampler_count)); ++unit) {
    bind_texture(unit, batch.samplers[unit]);
  }
  for (const Sampler uniform : state.textures) bind_texture(unit++, uniform);
  if (!state.mask) return;
  bind_texture(mask_unit, {state.mask.texture});
  gl.Uniform4f(program.mask_place, static_cast<float>(state.mask.x),
               static_cast<float>(state.mask.y),
               target.bottom_first ? static_cast<float>(target.size.height) : 0,
               state.blend == Blend::light ? 0.5F : 0);
}

void Renderer::bind_texture(std::uint32_t unit, Sampler sampler) {
  const TextureId texture = sampler.texture == TextureId::none ? white_ : sampler.texture;
  gl_->ActiveTexture(GL_TEXTURE0 + unit);
  gl_->BindTexture(GL_TEXTURE_2D, textures_.name(texture));
  gl_->BindSampler(unit, samplers_[sampler_index(sampler.filter, sampler.repeats)]);
}

}  // namespace gmr
