#include "core/drawing/draw_list.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace gmr {

void DrawList::begin_run(const Order& order, Sampler sampler) {
  if (quads_.size() >= max_quads) {
    fail(Fault::range, "this frame draws more than the limit of ", max_quads, " quads");
  }
  if (open_run_ != nullptr && order < open_run_->order) passes_.back().in_order = false;
  open_run_ = &runs_.emplace_back(Run{order, sampler, static_cast<std::uint32_t>(quads_.size())});
}

void DrawList::begin_pass() {
  if (open_run_ == nullptr) return;
  passes_.push_back({static_cast<std::uint32_t>(runs_.size())});
  open_run_ = nullptr;
}

void DrawList::clear(Color color) {
  begin_pass();
  passes_.back().clear = color;
}

void DrawList::sort() {
  for (Pass& pass : passes_) {
    if (pass.in_order) continue;
    const std::span<Run> runs(runs_.data() + pass.first_run, runs_of(pass).size());
    const std::uint32_t start = runs.front().first;
    unsorted_.assign(quads_.begin() + start, quads_.begin() + runs.back().first + runs.back().count);
    // Breaking ties by position makes it stable, without the buffer that stable_sort allocates.
    std::sort(runs.begin(), runs.end(), [](const Run& a, const Run& b) {
      return a.order == b.order ? a.first < b.first : a.order < b.order;
    });
    std::uint32_t next = start;
    for (Run& run : runs) {
      std::copy_n(unsorted_.begin() + (run.first - start), run.count, quads_.begin() + next);
      run.first = next;
      next += run.count;
    }
    pass.in_order = true;
  }
  begin_pass();
}

void DrawList::reset() {
  quads_.clear();
  runs_.clear();
  passes_.assign(1, {0, black});
  open_run_ = nullptr;
}

std::span<const DrawList::Run> DrawList::runs_of(const Pass& pass) const {
  const std::size_t end = &pass == &passes_.back() ? runs_.size() : (&pass + 1)->first_run;
  return {runs_.data() + pass.first_run, end - pass.first_run};
}

}  // namespace gmr
