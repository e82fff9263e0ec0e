#include "modules/ui/pages.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "modules/ui/navigation.hpp"

namespace gmr::ui {
namespace {

bool is_usable(const Page& page) { return page.is_visible && page.runs(); }

Node* topmost_at(Node& node, Vec2 point, bool (*test)(const Node&)) {
  const bool inside = node.rect.contains(point);
  if (node.scrolls() && !inside) return nullptr;
  for (std::size_t i = node.children.size(); i-- > 0;) {
    if (Node* found = topmost_at(*node.children[i], point, test)) return found;
  }
  return inside && test(node) ? &node : nullptr;
}

// Higher is better, and 0 is no match.
int match(const Node& node, const WidgetName& name) {
  if (node.id_hash == name.id_hash) return 3;
  if (!name.text || name.text->empty()) return 0;
  const bool is_placeholder = node.kind == Kind::field && node.detail.string() == *name.text;
  if (node.text.string() != *name.text && !is_placeholder) return 0;
  return node.is_interactive() ? 2 : 1;
}

Node* best_match(std::span<Node* const> nodes, const WidgetName& name) {
  Node* best = nullptr;
  int highest = 0;
  for (Node* node : nodes) {
    if (const int score = match(*node, name); score > highest) {
      highest = score;
      best = node;
    }
  }
  return best;
}

Node* first_autofocus(std::span<Node* const> nodes) {
  for (Node* node : nodes) {
    if (Node* target = node->autofocus ? node->first_focusable() : nullptr) return target;
  }
  return nullptr;
}

bool is_in_list(const Node& node) {
  const Node* scroll = node.enclosing_scroll();
  return scroll != nullptr && scroll->kind == Kind::list;
}

}  // namespace

Page* Pages::entered() {
  const Scope* scope = things_.entered();
  Page* found = nullptr;
  each([&](Page& page) {
    // The game's own scope has no script object.
    if (scope != nullptr ? page.scope() == scope : page.scope()->peer() == nullptr) found = &page;
  });
  return found;
}

void Pages::start(Page& page) {
  page.seed = mix(0, ++pages_made_);
  things_.start(page, {});
  list_.add(page);
}

Node* Pages::usable(NodeKey key) {
  Node* found = nullptr;
  each([&](Page& page) {
    if (found == nullptr && is_usable(page)) found = page.find(key);
  });
  return found;
}

Node* Pages::topmost(FunctionRef<bool(const Node&)> test) {
  Node* found = nullptr;
  std::int64_t highest = -1;
  each([&](Page& page) {
    if (!is_usable(page)) return;
    std::int64_t root = 0;
    for (Node* node : page.shown) {
      if (node->kind == Kind::root) root = node->index;
      if (root < highest || !test(*node)) continue;
      found = node;
      highest = root;
    }
  });
  return found;
}

Node* Pages::usable_at(Vec2 point, bool (*test)(const Node&)) {
  Node* found = nullptr;
  std::int64_t highest = -1;
  each([&](Page& page) {
    if (!is_usable(page)) return;
    for (Node* root : page.shown) {
      if (root->kind != Kind::root || root->index < highest) continue;
      if (Node* node = topmost_at(*root, point, test)) {
        found = node;
        highest = root->index;
      }
    }
  });
  return found;
}

Node* Pages::find(const WidgetName& name) {
  Node* best = nullptr;
  std::tuple<bool, int, std::int64_t> highest{};
  each([&](Page& page) {
    Node* node = best_match(page.declared, name);
    if (node == nullptr && page.is_visible) node = best_match(page.shown, name);
    if (node == nullptr) return;
    const std::tuple rank{page.runs(), match(*node, name), node->declared_in};
    if (rank < highest) return;
    highest = rank;
    best = node;
  });
  return best;
}

Node* Pages::focused() {
  Node* found = nullptr;
  each([&](Page& page) {
    if (page.focus == 0 || !page.runs() || (!page.is_visible && page.declared.empty())) return;
    if (found != nullptr && found->page.focus_stamp > page.focus_stamp) return;
    if (Node* node = page.find(page.focus)) found = node;
  });
  return found;
}

void Pages::set_focus(Node& node) {
  node.page.focus = node.key;
  node.page.focus_stamp = ++focus_changes_;
}

void Pages::request_focus(WidgetName name, std::string description) {
  requested_in_ = frame_;
  request_.reset();
  Node* found = find(name);
  Node* target = found != nullptr && found->page.runs() ? found->first_focusable() : nullptr;
  if (target == nullptr) {
    request_ = Request{std::move(name), std::move(description), frame_};
    return;
  }
  set_focus(*target);
  reveal(*target);
}

void Pages::clear_focus() {
  request_.reset();
  list_.each_that_runs([](Page& page) { page.focus = page.earlier_focus = 0; });
}

void Pages::blur() {
  each([&](Page& page) {
    const Node* node = is_usable(page) ? page.find(page.focus) : nullptr;
    if (node == nullptr) return;
    const Node* home = first_autofocus(page.shown);
    if (home == nullptr || node->kind == Kind::field) {
      page.focus = home != nullptr && home->kind != Kind::field ? home->key : 0;
    }
  });
}

bool Pages::settle_focus(std::span<Node* const> nodes) {
  Page& page = nodes.front()->page;
  Node* chosen = nullptr;
  for (Node* node : nodes) {
    Node* target = node->autofocus ? node->first_focusable() : nullptr;
    const bool is_new = !std::exchange(node->had_autofocus, target != nullptr) && target != nullptr;
    // A list's row appears each time that it is scrolled to.
    if (!is_new || chosen != nullptr || (page.focus != 0 && is_in_list(*node))) continue;
    if (requested_in_ != frame_ || request_) chosen = target;
  }
  if (chosen != nullptr && page.focus != chosen->key) page.earlier_focus = page.focus;

  Node* requested = request_ && page.runs() ? best_match(nodes, request_->name) : nullptr;
  if (Node* target = requested != nullptr ? requested->first_focusable() : nullptr) {
    chosen = target;
    requested_in_ = frame_;
    request_.reset();
  }
  const Node* scroll = refocus_ ? page.find(refocus_->first) : nullptr;
  if (chosen == nullptr && scroll != nullptr)
    chosen = nearest_within(*scroll, nodes, refocus_->second);
  if (chosen == nullptr) return false;
  set_focus(*chosen);
  return reveal(*chosen);
}

// When the widget that has the focus is gone or disabled, a pad must not be left with nothing.
void Pages::keep_focus_on_screen(Page& page) {
  const auto is_fit = [&](const Node* node) {
    return node != nullptr && node->declared_in == frame_ && node->takes_focus();
  };
  const Node* lost = page.find(page.focus);
  if (lost == nullptr || is_fit(lost)) return;
  const Node* around = lost->parent;
  if (const Node* scroll = lost->enclosing_scroll()) around = scroll;
  Node* heir = nullptr;
  if (around->declared_in == frame_ && around->kind != Kind::root && lost->kind != Kind::field) {
    heir = nearest_within(*around, page.declared, lost->rect.center());
  }
  if (Node* earlier = page.find(page.earlier_focus); heir == nullptr && is_fit(earlier)) {
    heir = earlier;
  }
  if (heir == nullptr) heir = first_autofocus(page.declared);
  page.focus = heir != nullptr ? heir->key : 0;
  page.earlier_focus = 0;
}

void Pages::show_declared() {
  has_shown_ = true;
  each([&](Page& page) {
    page.is_visible = !page.declared.empty();
    if (!page.is_visible && !page.runs()) return;
    keep_focus_on_screen(page);
    page.sweep(frame_);
  });
  if (request_ && request_->frame < frame_) {
    log_.warn_once(
        text("UI.focus = ", request_->description, ": no widget that takes the focus has this id"));
    request_.reset();
  }
}

// After an error nothing is on the screen, but the nodes stay for when the game goes on.
void Pages::end_frame() {
  each([&](Page& page) {
    page.is_visible &= has_shown_;
    page.declared.clear();
    page.roots = 0;
  });
  has_shown_ = false;
  refocus_.reset();
  ++frame_;
}

}  // namespace gmr::ui
