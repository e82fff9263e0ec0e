#include "modules/graphics/graphics.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "base/prefetch.hpp"
#include "modules/graphics/draw_watcher.hpp"
#include "modules/graphics/sprite.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_camera_depth = 1000;

Vec2 to_nearest_pixel(Vec2 point) {
  return Vec2{std::floor(point.x + 0.5), std::floor(point.y + 0.5)} - point;
}

}  // namespace

Graphics::Graphics(const Screen& screen, Log& log)
    : screen_(screen), log_(log), view_(view_through(nullptr)), pass_view_(view_) {}

void Graphics::set_pixels_per_unit(double pixels) {
  if (positive(pixels, "pixels_per_unit") == pixels_per_unit_) return;
  pixels_per_unit_ = pixels;
  if (in_camera()) view_.image_scale = 1 / pixels;
  shape_changed();
}

Affine Graphics::screen_to_target(const Camera* camera) const {
  if (!canvas_) {
    const double ui_scale = camera == nullptr ? screen_.ui_scale() : 1;
    return Affine::scaling(Vec2{1, 1} * (screen_.pixels_per_screen_unit() * ui_scale));
  }
  // A camera that fills the window fills a canvas too, with the same centre and height of view.
  const Vec2 window = screen_.size().vec();
  if (camera == nullptr || camera->viewport_size() != window) return {};
  const double scale = canvas_->height / window.y;
  return Affine::placing((canvas_->vec() - window * scale) / 2, {1, 0}, {scale, scale});
}

Graphics::View Graphics::view_through(const Camera* camera) const {
  const Vec2 size = canvas_.value_or(screen_.target()).vec();
  View view{.camera = camera, .target_rect = {0, 0, size.x, size.y}};
  view.filter = screen_.image_filter();
  view.to_pixels = screen_to_target(camera);
  if (camera == nullptr) return view;
  view.target = camera->target();
  view.to_pixels = view.to_pixels * camera->to_screen();
  view.image_scale = 1 / pixels_per_unit_;
  if (camera->pixel_snap) {
    // Rounded apart, so that what is at the target stays on one pixel however the target moves.
    view.snap = to_nearest_pixel(view.to_pixels.origin) -
                to_nearest_pixel(view.to_pixels.vector(view.target));
    view.to_pixels.origin += *view.snap;
  }
  return view;
}

void Graphics::set_view(const View& view) {
  view_ = view;
  view_changed_ = true;
}

void Graphics::enter_changed_view() {
  view_changed_ = false;
  if (view_ == pass_view_) return;
  pass_view_ = view_;
  list_.begin_pass();
}

void Graphics::begin_camera(Camera& camera) {
  if (outer_views_.size() >= max_camera_depth) {
    fail(Fault::range, "camera blocks nest past the limit of ", max_camera_depth,
         "; does each `begin` have its `end`?");
  }
  if (used_cameras_.empty() || used_cameras_.back() != &camera) used_cameras_.emplace_back(&camera);
  current_camera_ = &camera;
  outer_views_.push_back(view_);
  set_view(view_through(&camera));
}

void Graphics::end_camera() {
  if (outer_views_.empty()) fail(Fault::state, "no camera has begun");
  const View outer = outer_views_.back();
  outer_views_.pop_back();
  set_view(outer.camera != nullptr ? outer : view_through(nullptr));
}

void Graphics::leave_camera(const Camera& camera) {
  const auto is_its = [&](const View& view) { return view.camera == &camera; };
  if (!is_its(view_) && std::none_of(outer_views_.begin(), outer_views_.end(), is_its)) return;
  while (!is_its(view_)) end_camera();
  end_camera();
}

void Graphics::swap_surface(Surface& other) {
  std::swap(list_, other.list);
  std::swap(canvas_, other.canvas);
  std::swap(view_, other.view);
  std::swap(pass_view_, other.pass_view);
  std::swap(outer_views_, other.outer_views);
  view_changed_ = true;
}

void Graphics::begin_canvas(Size size) {
  if (canvas_depth_ == waiting_.size()) waiting_.emplace_back();
  swap_surface(waiting_[canvas_depth_++]);
  canvas_ = size;
  list_.reset(std::nullopt);
  leave_cameras();
}

void Graphics::begin_mask_shape() {
  if (canvas_depth_ == waiting_.size()) waiting_.emplace_back();
  Surface& outer = waiting_[canvas_depth_++];
  swap_surface(outer);
  canvas_ = outer.canvas;
  view_ = outer.view;
  outer_views_ = outer.outer_views;
  list_.reset(std::nullopt);
}

DrawList& Graphics::end_canvas() {
  if (!is_diverted()) fail(Fault::state, "no canvas has begun");
  Surface& ended = waiting_[--canvas_depth_];
  swap_surface(ended);
  return ended.list;
}

bool Graphics::samples(TextureId texture) {
  const auto waiting = std::span(waiting_).first(canvas_depth_);
  return list_.samples(texture) ||
         std::any_of(waiting.begin(), waiting.end(),
                     [&](Surface& surface) { return surface.list.samples(texture); });
}

void Graphics::new_pass() {
  if (!in_camera()) set_view(view_through(nullptr));
  list_.begin_pass();
}

void Graphics::clear(Color color) { list_.clear(color); }

void Graphics::leave_cameras() {
  outer_views_.clear();
  set_view(view_through(nullptr));
}

void Graphics::reset() {
  ++frame_;
  while (is_diverted()) end_canvas();
  leave_cameras();
  list_.reset();
  used_cameras_.clear();
  sprites_drawn_ = 0;
}

Placement Graphics::place(Vec2 position, double z) {
  enter_pass();
  if (watcher != nullptr) [[unlikely]] {
    watcher->draw_began(nullptr);
  }
  const Affine& view = view_.to_pixels;
  return {{view.x, view.y, view.point(position - view_.target)}, {default_layer, z}};
}

Placement Graphics::place(const Transform& transform, int layer) {
  enter_pass();
  if (watcher != nullptr) [[unlikely]] {
    watcher->draw_began(&transform);
  }
  Affine world = transform.world_matrix();
  const Vec2 scrolled = view_.target * transform.world_parallax();
  world.origin -= scrolled;
  Placement placement{view_.to_pixels * world, {layer, transform.world_z()}};
  // What scrolls at its own speed takes its own whole steps. The world's would shake it to and fro.
  if (view_.snap && scrolled != view_.target) [[unlikely]] {
    const Affine& view = view_.to_pixels;
    placement.to_pixels.origin +=
        to_nearest_pixel(view.vector(view_.target)) - to_nearest_pixel(view.vector(scrolled));
  }
  return placement;
}

bool Graphics::keeps_pixels_whole() const {
  const Vec2 pixel = view_.to_pixels.x * view_.image_scale;
  return to_nearest_pixel(pixel).length_squared() < 1e-12;
}

Placement Graphics::place_image(const Transform& transform, int layer) {
  Placement placement = place(transform, layer);
  Affine& m = placement.to_pixels;
  // The pivot steps as the camera does. Otherwise a followed image whose corner is half a pixel
  // from its pivot would be rounded now one way and now the other.
  if (view_.snap && keeps_pixels_whole()) m.origin += to_nearest_pixel(m.origin);
  m.x = m.x * view_.image_scale;
  m.y = m.y * view_.image_scale;
  m.origin -= m.vector(transform.origin() * pixels_per_unit_);
  return placement;
}

Placement Graphics::place_unturned(const Transform& transform, int layer) {
  Placement placement = place(transform, layer);
  placement.to_pixels.x = view_.to_pixels.x;
  placement.to_pixels.y = view_.to_pixels.y;
  return placement;
}

double Graphics::hairline() const {
  if (in_canvas()) return 1;
  return std::max(1.0, std::round(screen_.pixels_per_screen_unit() * screen_.ui_scale()));
}

std::optional<Rect> Graphics::visible_rect(const Placement& placement) const {
  const auto inverse = placement.to_pixels.inverse();
  if (!inverse) return std::nullopt;
  const Rect rect = inverse->bounds(view_.target_rect);
  if (!rect.position().finite() || !rect.size().finite()) return std::nullopt;
  return rect;
}

bool Graphics::add_rect(const Placement& placement, const Rect& rect, Sampler sampler,
                        const UvRect& uv, Color tint) {
  const Affine& m = placement.to_pixels;
  if (!visible(m.bounds(rect))) return false;
  const Vec2 corner = m.point(rect.position());
  const Vec2 across = m.x * rect.w;
  const Vec2 down = m.y * rect.h;
  add_quad(placement.order, sampler,
           {corner, corner + across, corner + across + down, corner + down}, uv, tint);
  return true;
}

[[gnu::flatten]] void Graphics::draw(const Sprite& sprite) {
  // A crowd is mostly drawn in the order that it was made, which is its order in memory. The CPU
  // would see that by itself, but for the Ruby between two draws and the edges of pages.
  constexpr std::uintptr_t ahead = 2048;
  prefetch(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(&sprite) + ahead),
           sizeof(Sprite) + sizeof(Transform));
  check_drawn_size(sprite, "sprite");
  const Placement placement = place_image(sprite.transform(), sprite.layer);
  const Rect rect = sprite.shown_rect();
  if (!visible(placement.to_pixels.bounds(rect))) return;
  const Texture& texture = sprite.texture();
  const Sampler sampler = sampler_for(texture);
  UvRect uv;
  if (sprite.has_source()) {
    uv = uv_within(texture, sprite.source(), sampler.filter,
                   placement.to_pixels * Affine::translation(rect.position()));
  }
  if (sprite.flip_x) std::swap(uv.left, uv.right);
  if (sprite.flip_y) std::swap(uv.top, uv.bottom);
  const Texture* normals = sprite.normal_map();
  const std::size_t mark = normals != nullptr ? list_.mark() : 0;
  add_rect(on_grid(placement, rect, sampler.filter), rect, sampler, uv, sprite.tint());
  if (normals != nullptr) list_.set_normal_map(mark, {normals->id(), sampler.filter});
  ++sprites_drawn_;
}

void Graphics::draw(const Texture& texture, const Rect& source, const Placement& placement,
                    const Rect& rect, Color tint) {
  const Sampler sampler = sampler_for(texture);
  const Rect part{source.x, source.y, std::abs(source.w), std::abs(source.h)};
  UvRect uv =
      uv_within(texture, part, sampler.filter, placement.to_pixels * stretching(part.size(), rect));
  if (source.w < 0) std::swap(uv.left, uv.right);
  if (source.h < 0) std::swap(uv.top, uv.bottom);
  if (add_rect(on_grid(placement, rect, sampler.filter), rect, sampler, uv, tint.premultiplied())) {
    ++sprites_drawn_;
  }
}

[[gnu::noinline]] void Graphics::warn_of_drawn_size(const char* what) {
  if (warned_of_drawn_size_) return;
  warned_of_drawn_size_ = true;
  log_.warn_once(text("a ", what, " with an area is drawn outside a camera, so it looks ",
                      pixels_per_unit_, " times the size that it collides at; draw it in a camera",
                      " or set Graphics.pixels_per_unit = 1"));
}

void Graphics::trace(Tracer& tracer) const {
  tracer.mark(current_camera_);
  for (const auto& camera : used_cameras_) tracer.mark(camera);
}

}  // namespace gmr
