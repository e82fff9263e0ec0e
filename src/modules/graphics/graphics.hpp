#pragma once

#include <vector>

#include "base/log.hpp"
#include "geometry/shape_source.hpp"
#include "modules/graphics/camera.hpp"
#include "modules/graphics/draw_list.hpp"
#include "modules/graphics/sampling.hpp"

namespace gmr {

class DrawWatcher;
class Sprite;
class Transform;

// Where a draw goes.
struct Placement {
  Affine to_pixels;
  Order order;

  Placement operator*(const Affine& local) const { return {to_pixels * local, order}; }
};

// Turns a game's drawing into a DrawList. It applies the camera in doubles, culls, and begins a
// pass when the view changes. As a ShapeSource it announces a new size of images in the world.
class Graphics : public Traceable, public ShapeSource {
 public:
  Graphics(const Screen& screen, Log& log);

  // Image pixels in one world unit.
  double pixels_per_unit() const { return pixels_per_unit_; }
  void set_pixels_per_unit(double pixels);

  // The one last assigned or used.
  Camera* current_camera() const { return current_camera_; }
  void set_current_camera(Camera* camera) { current_camera_ = camera; }
  void begin_camera(Camera& camera);
  void end_camera();
  // Ends its innermost block, if any is open: a Fiber may come back to one that the frame has
  // ended.
  void leave_camera(const Camera& camera);
  bool in_camera() const { return view_.camera != nullptr; }

  // Drawing goes to a list of its own, in a canvas's pixels and outside any camera. They nest.
  void begin_canvas(Size size);
  // The same for a mask's shape, but the view and the target's size stay as they are.
  void begin_mask_shape();
  // Ends either, and returns its list, which is good until the next one begins.
  DrawList& end_canvas();
  bool in_canvas() const { return canvas_.has_value(); }
  // Whether draws go to a canvas's list or a mask's, and not to the frame's.
  bool is_diverted() const { return canvas_depth_ > 0; }
  // Whether the frame, or a canvas that has not ended, has drawn with the texture.
  bool samples(TextureId texture);

  void new_pass();
  void clear(Color color);
  // Ends the camera blocks that a game left open.
  void leave_cameras();
  // Forgets what was drawn.
  void reset();
  // Changes with each `reset`.
  std::int64_t frame() const { return frame_; }
  // Where draws go now, and where they go outside all canvases.
  DrawList& list() { return list_; }
  DrawList& frame_list() { return is_diverted() ? waiting_.front().list : list_; }
  std::int64_t sprites_drawn() const { return sprites_drawn_; }

  // Every draw starts with one of these two, which put it in the right pass.
  Placement place(Vec2 position, double z = 0);
  // The pivot's space: it has the parallax in it, but not the origin.
  Placement place(const Transform& transform, int layer = default_layer);
  // The space of an image's pixels on a transform, from the corner that the origin shifts.
  Placement place_image(const Transform& transform, int layer = default_layer);
  // The same as the pivot's space, but with the world's axes.
  Placement place_unturned(const Transform& transform, int layer = default_layer);
  // The size of one image pixel in the units of place().
  double image_scale() const { return view_.image_scale; }
  // Target pixels in the thinnest line.
  double hairline() const;

  // In pixels: that of the frame, or of the canvas that is being drawn to.
  Vec2 target_size() const { return view_.target_rect.size(); }
  // Whether any of a rect of target pixels can be seen.
  bool visible(const Rect& pixels) const {
    constexpr double widest = 1e18;  // leaves a float room to spare
    return pixels.overlaps(view_.target_rect) && pixels.w < widest && pixels.h < widest;
  }
  // Bounds what can be seen of a placement's space. Nothing, if a scale of zero has flattened it.
  std::optional<Rect> visible_rect(const Placement& placement) const;

  Sampler sampler_for(const Texture& texture) const {
    return {texture.id(), texture.filter.value_or(view_.filter)};
  }
  // Where to draw an image that fills `rect`, or a grid of them, so that hard pixels stay even.
  Placement on_grid(Placement placement, const Rect& rect, Filter filter) const {
    if (filter != Filter::point) return placement;
    Affine& m = placement.to_pixels;
    m.origin += step_to_grid(m, m.bounds(rect), !in_canvas() && !screen_.is_virtual());
    return placement;
  }

  // Adds a quad that is known to be visible. Corners are target pixels, clockwise from the one
  // that shows the top left of `uv`. `tint` is premultiplied.
  void add_quad(const Order& order, Sampler sampler, const std::array<Vec2, 4>& corners,
                const UvRect& uv, Color tint) {
    const auto vertex = [&](int i, float u, float v) {
      return Vertex{static_cast<float>(corners[i].x), static_cast<float>(corners[i].y), u, v, tint};
    };
    list_.add(order, sampler,
              {vertex(0, uv.left, uv.top), vertex(1, uv.right, uv.top),
               vertex(2, uv.right, uv.bottom), vertex(3, uv.left, uv.bottom)});
  }
  // Adds `rect` unless it is out of view, and says whether it did. `tint` is premultiplied.
  bool add_rect(const Placement& placement, const Rect& rect, Sampler sampler, const UvRect& uv,
                Color tint);

  void draw(const Sprite& sprite);
  // A negative side of `source` flips the image.
  void draw(const Texture& texture, const Rect& source, const Placement& placement,
            const Rect& rect, Color tint);

  // Warns, once, if `what` has an area and is being drawn at another size than it collides.
  void check_drawn_size(const ShapeSource& source, const char* what) {
    if (source.watched() && !in_camera() && pixels_per_unit_ != 1) warn_of_drawn_size(what);
  }

  void trace(Tracer& tracer) const override;

  // Whether the slanted and curved edges of shapes are smoothed.
  bool antialias = false;
  // Null unless a developer's tool wants to know where draws come from.
  DrawWatcher* watcher = nullptr;

 private:
  struct View {
    const Camera* camera = nullptr;  // only compared
    Vec2 target;
    Affine to_pixels;          // of a point taken from the target
    std::optional<Vec2> snap;  // what `pixel_snap` has added to its origin
    Rect target_rect;
    double image_scale = 1;
    Filter filter = Filter::point;

    friend bool operator==(const View&, const View&) = default;
  };

  // The drawing state that is saved while a canvas is being drawn to.
  struct Surface {
    DrawList list;
    std::optional<Size> canvas;
    View view;
    View pass_view;
    std::vector<View> outer_views;
  };

  void swap_surface(Surface& other);
  Affine screen_to_target(const Camera* camera) const;
  View view_through(const Camera* camera) const;
  void set_view(const View& view);
  void enter_pass() {
    if (view_changed_) [[unlikely]] {
      enter_changed_view();
    }
  }
  void enter_changed_view();
  // Whether the view shows a pixel of an image as a whole number of pixels.
  bool keeps_pixels_whole() const;
  void warn_of_drawn_size(const char* what);

  const Screen& screen_;
  Log& log_;
  DrawList list_;
  std::optional<Size> canvas_;
  std::vector<Surface> waiting_;  // those past the depth are kept for their memory
  std::size_t canvas_depth_ = 0;
  double pixels_per_unit_ = 24;
  Ref<Camera> current_camera_;
  View view_;
  View pass_view_;
  bool view_changed_ = false;
  std::vector<View> outer_views_;
  // These are kept alive so that a new camera cannot reuse the address of one that a pass compares
  // against.
  std::vector<Ref<Camera>> used_cameras_;
  std::int64_t sprites_drawn_ = 0;
  std::int64_t frame_ = 0;
  bool warned_of_drawn_size_ = false;
};

}  // namespace gmr
