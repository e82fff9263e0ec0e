#include "modules/ui/page.hpp"

#include "modules/ui/layout.hpp"

namespace gmr::ui {

Page::~Page() {
  for (const auto& [key, node] : nodes_) layout::detach_children(*node);
}

Node* Page::find(NodeKey key) const {
  const auto found = nodes_.find(key);
  return found != nodes_.end() ? found->second.get() : nullptr;
}

Node& Page::node(NodeKey key, Kind kind) {
  if (Node* known = find(key)) return *known;
  auto made = std::make_unique<Node>(*this, key, kind);
  layout::create(*made);
  return *nodes_.emplace(key, std::move(made)).first->second;
}

bool Page::has_id(std::uint64_t id_hash, std::int64_t frame) const {
  const auto found = by_id_.find(id_hash);
  return found != by_id_.end() && found->second->declared_in == frame;
}

void Page::sweep(std::int64_t frame) {
  if (declared.size() != nodes_.size()) {
    const auto is_stale = [&](const auto& entry) { return entry.second->declared_in != frame; };
    for (const auto& entry : nodes_) {
      if (is_stale(entry)) layout::detach_children(*entry.second);
    }
    std::erase_if(by_id_, is_stale);
    std::erase_if(nodes_, is_stale);
  }
  shown.swap(declared);
  declared.clear();
}

void Page::forget_script_values() {
  carried = {};
  for (const auto& [key, node] : nodes_) node->forget_script_values();
}

void Page::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(carried);
  const Style* traced = nullptr;
  for (const auto& [key, node] : nodes_) {
    node->trace(tracer);
    if (node->style == nullptr || node->style.get() == traced) continue;
    traced = node->style.get();
    traced->trace(tracer);
  }
}

}  // namespace gmr::ui
