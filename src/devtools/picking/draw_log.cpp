#include "devtools/picking/draw_log.hpp"

#include <algorithm>

#include "script/convert.hpp"

namespace gmr {
namespace {

Vec2 place_of(const Vertex& vertex) { return {vertex.x, vertex.y}; }

bool is_seen(const Quad& quad) {
  return std::any_of(quad.begin(), quad.end(),
                     [](const Vertex& corner) { return corner.color != transparent; });
}

bool is_near(const Quad& quad, Vec2 point, double reach) {
  bool inside = false;
  for (std::size_t i = 0; i < quad.size(); ++i) {
    const Vec2 from = place_of(quad[i]) - point;
    const Vec2 to = place_of(quad[(i + 1) % quad.size()]) - point;
    const Vec2 side = to - from;
    if (side == Vec2{}) continue;
    const double along = std::clamp(-from.dot(side) / side.length_squared(), 0.0, 1.0);
    if (from.lerp(to, along).length() <= reach) return true;
    if ((from.y > 0) != (to.y > 0) && from.x - from.y * side.x / side.y > 0) inside = !inside;
  }
  return inside;
}

// Andrew's monotone chain.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  std::sort(points.begin(), points.end(),
            [](Vec2 a, Vec2 b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t base = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= base + 2 &&
             (hull.back() - hull[hull.size() - 2]).cross(point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

std::int64_t refuse(std::int64_t /*sprite*/, std::int64_t /*vm*/) noexcept { return 0; }

}  // namespace

DrawLog::DrawLog(ruby::Vm& vm)
    : vm_(vm),
      graphics_(vm.service<Graphics>()),
      draw_sprite_(ruby::native_method(vm.mrb(), vm.module("Sprite"), vm.symbol("draw"))),
      direct_draw_sprite_(*vm.direct_call(draw_sprite_)) {
  vm.provide(*this);
}

DrawLog::~DrawLog() { graphics_.watcher = nullptr; }

void DrawLog::turn(bool on) {
  if (on == is_on()) return;
  graphics_.watcher = on ? this : nullptr;
  forget();
  // Compiled Ruby draws a sprite with no frame, and so with no line. If that way in refuses, the
  // JIT falls back on a real call.
  ruby::DirectCall call = direct_draw_sprite_;
  if (on) call.function = reinterpret_cast<void*>(&refuse);
  vm_.offer_direct_call(draw_sprite_, call);
  vm_.reset_jit();
}

void DrawLog::forget() {
  draws_.clear();
  starts_.clear();
  widgets_.clear();
  pieces_.clear();
  is_in_widget_ = last_is_spare_ = is_closed_ = false;
}

void DrawLog::start(std::size_t draw) {
  const std::size_t run = graphics_.list().mark();
  if (!starts_.empty() && starts_.back().run == run) starts_.pop_back();
  starts_.push_back({run, draw});
}

void DrawLog::draw_began(const Transform* transform) {
  if (!is_listening() || is_in_widget_) return;
  if (last_is_spare_ && starts_.back().run == graphics_.list().mark()) draws_.pop_back();
  Draw& draw = draws_.emplace_back(Draw{
      ruby::calling_line(vm_.mrb()), ruby::from_ruby<ScriptValue>(vm_.mrb(), vm_.caller_self())});
  if (transform != nullptr) {
    draw.pose = {transform->def(), transform->world_position(), transform->world_rotation()};
  }
  start(draws_.size() - 1);
  last_is_spare_ = true;
}

void DrawLog::declared(std::uint64_t key) {
  if (!is_listening()) return;
  widgets_[key] = draws_.size();
  draws_.push_back(
      {ruby::calling_line(vm_.mrb()), ruby::from_ruby<ScriptValue>(vm_.mrb(), vm_.caller_self())});
  last_is_spare_ = false;
}

void DrawLog::painting(std::uint64_t key) {
  if (!is_listening()) return;
  const auto widget = widgets_.find(key);
  is_in_widget_ = widget != widgets_.end();
  if (!is_in_widget_) return;
  start(widget->second);
  last_is_spare_ = false;
}

void DrawLog::close() {
  if (!is_on()) return;
  is_closed_ = true;
  const DrawList& list = graphics_.frame_list();
  quads_.assign(list.quads().begin(), list.quads().end());
  std::size_t begun = 0;
  for (const DrawList::Pass& pass : list.passes()) {
    if (pass.clear) pieces_.clear();
    const auto first = std::ssize(pieces_);
    std::size_t index = pass.first_run;
    for (const DrawList::Run& run : list.runs_of(pass)) {
      while (begun < starts_.size() && starts_[begun].run <= index) ++begun;
      ++index;
      // Lighting covers the whole frame, and is not a thing in it.
      if (begun == 0 || list.states()[run.state].blend == Blend::light) continue;
      pieces_.push_back({run, starts_[begun - 1].draw});
    }
    std::stable_sort(pieces_.begin() + first, pieces_.end(),
                     [](const Piece& a, const Piece& b) { return a.run.order() < b.run.order(); });
  }
}

std::vector<DrawLog::Hit> DrawLog::hits(Vec2 point, double reach) const {
  std::vector<Hit> found;
  std::vector<bool> is_found(draws_.size());
  for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
    if (is_found[piece->draw]) continue;
    const std::span<const Quad> quads = quads_of(*piece);
    // The tile under the point wins over its neighbour, which is only within reach.
    for (const double within : {0.0, reach}) {
      const auto quad = std::find_if(quads.rbegin(), quads.rend(), [&](const Quad& each) {
        return is_seen(each) && is_near(each, point, within);
      });
      if (quad == quads.rend()) continue;
      is_found[piece->draw] = true;
      found.push_back({piece->draw, *quad, piece->run.sampler.texture != TextureId::none});
      break;
    }
  }
  return found;
}

std::vector<Vec2> DrawLog::outline(std::size_t draw) const {
  std::vector<Vec2> corners;
  for (const Piece& piece : pieces_) {
    if (piece.draw != draw) continue;
    for (const Quad& quad : quads_of(piece)) {
      for (const Vertex& corner : quad) {
        if (corner.color != transparent) corners.push_back(place_of(corner));
      }
    }
  }
  return convex_hull(std::move(corners));
}

void DrawLog::trace(Tracer& tracer) const {
  for (const Draw& draw : draws_) tracer.mark(draw.owner);
}

}  // namespace gmr
