#include "modules/graphics/draw_list.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_canvas_passes = 100'000;

[[noreturn]] void fail_too_many_quads() {
  fail(Fault::range, "this frame draws more than the limit of ", DrawList::max_quads, " quads");
}

}  // namespace

DrawList::DrawList() { reset(); }
DrawList::DrawList(DrawList&& other) noexcept = default;
DrawList& DrawList::operator=(DrawList&& other) noexcept = default;
DrawList::~DrawList() = default;

void DrawList::begin_run(const Order& order, Sampler sampler) {
  if (quads_.size() >= max_quads) fail_too_many_quads();
  if (!pass_is_empty() && order < runs_.back().order()) passes_.back().in_order = false;
  open_run_ = &runs_.emplace_back(
      Run{order.z, order.layer, state_, sampler, static_cast<std::uint32_t>(quads_.size())});
}

void DrawList::begin_pass() {
  if (pass_is_empty()) return;
  passes_.push_back({static_cast<std::uint32_t>(runs_.size())});
  open_run_ = nullptr;
}

void DrawList::clear(Color color) {
  begin_pass();
  passes_.back().clear = color;
}

void DrawList::set_state(const DrawState& state) {
  state_ = states_.add(state);
  if (open_run_ != nullptr && open_run_->state != state_) open_run_ = nullptr;
}

void DrawList::add_blended(Blend blend, Sampler sampler, const Quad& quad) {
  open_run_ = nullptr;
  add({}, sampler, quad);
  open_run_->state = states_.add({.blend = blend, .mask = states_[state_].mask});
  open_run_ = nullptr;
}

void DrawList::set_normal_map(std::size_t mark, Sampler normals) {
  open_run_ = nullptr;
  if (mark < runs_.size()) normal_mapped_.push_back({mark, normals});
}

std::size_t DrawList::mark() {
  open_run_ = nullptr;
  return runs_.size();
}

void DrawList::cut_since(std::size_t mark, const QuadCutter& cutter) {
  if (mark >= runs_.size()) return;
  const std::uint32_t start = runs_[mark].first;
  scratch_.assign(quads_.begin() + start, quads_.end());
  quads_.resize(start);
  for (Run& run : std::span(runs_).subspan(mark)) {
    const auto uncut = std::span(scratch_).subspan(run.first - start, run.count);
    run.first = static_cast<std::uint32_t>(quads_.size());
    for (const Quad& quad : uncut) cutter.cut(quad, quads_);
    run.count = static_cast<std::uint32_t>(quads_.size()) - run.first;
  }
}

Rect DrawList::crop(Vec2 target) {
  Vec2 low = target;
  Vec2 high;
  for (const Quad& quad : quads_) {
    for (const Vertex& corner : quad) {
      low = {std::min<double>(low.x, corner.x), std::min<double>(low.y, corner.y)};
      high = {std::max<double>(high.x, corner.x), std::max<double>(high.y, corner.y)};
    }
  }
  low = {std::floor(std::max(low.x, 0.0)), std::floor(std::max(low.y, 0.0))};
  high = {std::ceil(std::clamp(high.x, low.x, target.x)),
          std::ceil(std::clamp(high.y, low.y, target.y))};
  for (Quad& quad : quads_) {
    for (Vertex& corner : quad) {
      corner.x -= static_cast<float>(low.x);
      corner.y -= static_cast<float>(low.y);
    }
  }
  states_.move_masks(-static_cast<int>(low.x), -static_cast<int>(low.y));
  for (Pass& pass : passes_) pass.clear.reset();
  passes_.front().clear = transparent;
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

bool DrawList::samples(TextureId texture) {
  std::vector<TextureId>& seen = sampled_.textures;
  const auto note = [&](Sampler sampler) {
    const auto place = std::lower_bound(seen.begin(), seen.end(), sampler.texture);
    if (place == seen.end() || *place != sampler.texture) seen.insert(place, sampler.texture);
  };
  const auto uniforms = states_.textures();
  while (sampled_.runs < runs_.size()) note(runs_[sampled_.runs++].sampler);
  while (sampled_.uniforms < uniforms.size()) note(uniforms[sampled_.uniforms++]);
  return std::binary_search(seen.begin(), seen.end(), texture);
}

void DrawList::add_canvas_pass(TextureId target, Size size, TextureId start_from, DrawList& list) {
  if (painted_quads_ + list.quads_.size() > max_quads) fail_too_many_quads();
  if (painting_count_ >= max_canvas_passes) {
    fail(Fault::range, "this frame draws to canvases more than the limit of ", max_canvas_passes,
         " times");
  }
  if (painting_count_ == canvas_passes_.size()) canvas_passes_.emplace_back();
  CanvasPass& canvas_pass = canvas_passes_[painting_count_++];
  canvas_pass.target = target;
  canvas_pass.size = size;
  canvas_pass.start_from = start_from;
  painted_quads_ += list.quads_.size();
  std::swap(canvas_pass.list, list);
}

std::span<CanvasPass> DrawList::canvas_passes() { return {canvas_passes_.data(), painting_count_}; }

void DrawList::drop_canvas_passes() { painting_count_ = painted_quads_ = 0; }

void DrawList::sort() {
  for (Pass& pass : passes_) {
    if (pass.in_order) continue;
    const std::span<Run> runs(runs_.data() + pass.first_run, runs_of(pass).size());
    const std::uint32_t start = runs.front().first;
    scratch_.assign(quads_.begin() + start, quads_.begin() + runs.back().first + runs.back().count);
    // Breaking ties by position makes it stable, without the buffer that stable_sort allocates.
    std::sort(runs.begin(), runs.end(), [](const Run& a, const Run& b) {
      return a.order() == b.order() ? a.first < b.first : a.order() < b.order();
    });
    std::uint32_t next = start;
    for (Run& run : runs) {
      std::copy_n(scratch_.begin() + (run.first - start), run.count, quads_.begin() + next);
      run.first = next;
      next += run.count;
    }
    pass.in_order = true;
  }
  begin_pass();
}

void DrawList::reset(std::optional<Color> background) {
  quads_.clear();
  runs_.clear();
  passes_.assign(1, {0, background});
  open_run_ = nullptr;
  states_.clear();
  state_ = screen_state_ = 0;
  normal_mapped_.clear();
  sampled_.textures.clear();
  sampled_.runs = sampled_.uniforms = 0;
}

std::span<const DrawList::Run> DrawList::runs_of(const Pass& pass) const {
  const std::size_t end = &pass == &passes_.back() ? runs_.size() : (&pass + 1)->first_run;
  return {runs_.data() + pass.first_run, end - pass.first_run};
}

}  // namespace gmr
