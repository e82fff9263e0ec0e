#include "modules/ui/builder.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "modules/ui/layout.hpp"
#include "modules/ui/navigation.hpp"

namespace gmr::ui {
namespace {

// Says whether that moved a scroll.
bool follow_scroll_target(Node& scroll) {
  Scrolling& scrolling = scroll.scrolling;
  if (!std::exchange(scrolling.target_is_new, false)) return false;
  for (std::size_t i = 0; i < scroll.children.size(); ++i) {
    const Node& child = *scroll.children[i];
    const auto index = scroll.kind == Kind::list ? child.index : static_cast<std::int64_t>(i);
    if (index == scrolling.target) return reveal(child);
  }
  return false;
}

}  // namespace

void Builder::begin(Page& page, std::shared_ptr<const Style> theme, const Rect& area) {
  Node& root = page.node(mix(page.seed, page.roots++), Kind::root);
  page_ = &page;
  area_ = area;
  first_ = page.declared.size();
  root.style = std::move(theme);
  root.index = roots_made_++;
  push(root);
}

Node& Builder::finish(bool mirrored) {
  Node& root = parent();
  close();
  const auto nodes = std::span(page_->declared).subspan(first_);
  layout::place(root, area_, mirrored);
  bool scrolled = false;
  for (Node* node : nodes) scrolled |= follow_scroll_target(*node);
  scrolled |= pages_.settle_focus(nodes);
  if (scrolled) layout::place(root, area_, mirrored);
  return root;
}

void Builder::end() {
  if (!levels_.empty()) {
    for (Node* node : std::span(page_->declared).subspan(first_)) node->declared_in = -1;
    page_->declared.resize(first_);
  }
  levels_.clear();
  page_ = nullptr;
}

Node& Builder::parent() const {
  if (levels_.empty()) fail(Fault::state, "a widget can be declared only in the block of UI.draw");
  return *levels_.back().node;
}

NodeKey Builder::key_for(const Declaration& declaration) {
  const auto kind = static_cast<std::size_t>(declaration.kind);
  if (declaration.id_hash) return mix(mix(~page_->seed, *declaration.id_hash), kind);
  Level& level = levels_.back();
  const auto place = static_cast<std::uint64_t>(declaration.row.value_or(level.counts[kind]++));
  return mix(mix(level.node->key, kind), place);
}

void Builder::push(Node& node) {
  node.declared_in = pages_.frame();
  node.children.clear();
  node.holds_focusable = false;
  page_->declared.push_back(&node);
  levels_.push_back({&node});
  layout::open(node);
}

Node& Builder::open(const Declaration& declaration) {
  Node& above = parent();
  if (levels_.size() > deepest) fail(Fault::range, "containers nest past the limit of ", deepest);
  if (page_->declared.size() >= most_nodes) {
    fail(Fault::range, "this frame declares more widgets than the limit of ", most_nodes,
         "; `scroll(count:)` declares only the rows in view");
  }
  Node& node = page_->node(key_for(declaration), declaration.kind);
  const auto& style = declaration.style ? declaration.style : above.style;
  if (node.style != style) {
    if (node.style == nullptr || node.style->size != style->size ||
        node.style->given_control_height != style->given_control_height) {
      layout::content_changed(node);
    }
    node.style = style;
  }
  node.has_own_style = declaration.style != nullptr;
  if (declaration.tooltip) {
    node.tooltip.assign(painter_, *declaration.tooltip, *levels_.front().node->style);
  } else {
    node.tooltip.clear();
  }
  node.parent = &above;
  node.index = declaration.row.value_or(0);
  node.box = declaration.box;
  node.disabled = declaration.disabled || above.disabled;
  node.autofocus = declaration.autofocus;
  // A field is of no use without the focus.
  node.focusable = (declaration.focusable && above.focusable) || node.kind == Kind::field;
  node.id = declaration.id;
  node.id_hash = declaration.id_hash;
  node.block = declaration.block;
  node.on_click = declaration.on_click;
  node.on_cancel = declaration.on_cancel;
  node.on_drop = declaration.on_drop;
  node.drag = declaration.drag;
  if (node.id_hash) page_->note_id(node);
  above.children.push_back(&node);
  push(node);
  return node;
}

void Builder::close() {
  Node& node = *levels_.back().node;
  levels_.pop_back();
  layout::close(node);
  if (node.parent != nullptr) {
    node.parent->holds_focusable |= node.holds_focusable || node.takes_focus();
  }
}

void Builder::set_text(Node& node, Caption& caption, const Words& words) {
  const bool changed = caption.assign(painter_, words, *node.style);
  if (changed && node.kind != Kind::field) layout::content_changed(node);
}

void Builder::set_image(Node& node, Texture* texture, const Rect& source) {
  if (source.size() != node.source.size()) layout::content_changed(node);
  node.texture = texture;
  node.source = source;
}

void Builder::set_scroll_target(Node& scroll, std::optional<std::int64_t> target) {
  scroll.scrolling.target_is_new |= target && target != scroll.scrolling.target;
  scroll.scrolling.target = target;
}

std::vector<std::int64_t> Builder::rows_to_declare(Node& list) const {
  const Box& box = list.box;
  Scrolling& scrolling = list.scrolling;
  const double pitch = layout::row_pitch(box);
  const auto count = static_cast<double>(box.count);
  // Until it has been laid out, it may be as high as the screen.
  double view = list.rect.h > 0 ? list.rect.h : area_.h;
  if (box.height && !box.height->is_percent) view = box.height->value;
  if (scrolling.target_is_new) {
    const double top = static_cast<double>(*scrolling.target) * pitch;
    scrolling.offset = std::min(std::max(scrolling.offset, top + box.row_height - view), top);
  }
  const double end = count * pitch + box.padding.total().y - view;
  const double offset = std::max(0.0, std::min(scrolling.offset, end)) - box.padding.top;

  std::vector<std::int64_t> rows;
  const auto add = [&](double first, double last) {
    first = std::clamp(first, 0.0, count);
    const auto stop =
        static_cast<std::int64_t>(std::clamp(last + 1, first, std::min(count, first + most_nodes)));
    for (auto row = static_cast<std::int64_t>(first); row < stop; ++row) {
      rows.push_back(row);
    }
  };
  add(std::floor(offset / pitch) - 1, std::floor((offset + view) / pitch) + 1);
  const Node* row = page_->find(page_->focus);
  for (std::size_t depth = 0; row != nullptr && row->parent != &list; ++depth) {
    row = depth < deepest ? row->parent : nullptr;
  }
  if (row != nullptr) add(static_cast<double>(row->index - 1), static_cast<double>(row->index + 1));
  std::sort(rows.begin(), rows.end());
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

}  // namespace gmr::ui
