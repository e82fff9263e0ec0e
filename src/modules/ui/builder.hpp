#pragma once

#include "modules/ui/pages.hpp"

namespace gmr::ui {

// What every container and widget is declared with.
struct Declaration {
  Kind kind = Kind::column;
  Box box;
  // Null for its parent's.
  std::shared_ptr<const Style> style;
  ScriptValue id;
  std::optional<std::uint64_t> id_hash;
  // For a list's row, which is known by this and not by its place.
  std::optional<std::int64_t> row;
  bool disabled = false;
  bool autofocus = false;
  bool focusable = true;
  std::optional<Words> tooltip;
  ScriptValue block;
  ScriptValue on_click;
  ScriptValue on_cancel;
  ScriptValue on_drop;
  ScriptValue drag;
};

// Builds the tree of one UI.draw, out of the nodes that the last frame left.
class Builder : public Traceable {
 public:
  static constexpr std::size_t deepest = 32;
  static constexpr std::size_t most_nodes = 100'000;

  Builder(Pages& pages, TextPainter& painter) : pages_(pages), painter_(painter) {}

  void begin(Page& page, std::shared_ptr<const Style> theme, const Rect& area);
  // Lays the tree out, and returns its root.
  Node& finish(bool mirrored);
  // Call after `finish`, or instead of it to show nothing.
  void end();
  // The number of the tree that has begun and not ended, if there is one.
  std::optional<std::int64_t> tree() const {
    return page_ != nullptr ? std::optional(roots_made_) : std::nullopt;
  }

  // Throws unless a tree is being declared.
  Node& parent() const;
  bool is_taken(std::uint64_t id_hash) const { return page_->has_id(id_hash, pages_.frame()); }
  // Each node that is opened is closed, after its children.
  Node& open(const Declaration& declaration);
  void close();

  void set_text(Node& node, Caption& caption, const Words& words);
  void set_image(Node& node, Texture* texture, const Rect& source);
  // Follows a new `scroll_to:`, which is the index of a child or a row.
  static void set_scroll_target(Node& scroll, std::optional<std::int64_t> target);
  // The rows that an open list is to declare: those in view, and those beside the focus.
  std::vector<std::int64_t> rows_to_declare(Node& list) const;

  void trace(Tracer& tracer) const override { tracer.mark(page_); }

 private:
  struct Level {
    Node* node;
    // How many children of each kind it has had, without ids. A label that comes and goes then
    // leaves the buttons after it their keys.
    std::array<std::uint32_t, kind_count> counts{};
  };

  NodeKey key_for(const Declaration& declaration);
  void push(Node& node);

  Pages& pages_;
  TextPainter& painter_;
  Ref<Page> page_;
  Rect area_;
  std::size_t first_ = 0;  // of this tree's nodes, in Page::declared
  std::int64_t roots_made_ = 0;
  std::vector<Level> levels_;
};

}  // namespace gmr::ui
