#pragma once

#include <unordered_map>

#include "lifetime/running.hpp"
#include "modules/ui/node.hpp"

namespace gmr::ui {

// The UI of one scene, or of the game itself. As a running thing it pauses when its scene is
// covered, keeps its focus and scrolling until that comes back, and ends with it.
class Page final : public Running {
 public:
  ~Page() override;

  Node* find(NodeKey key) const;
  // Makes the node if it is new.
  Node& node(NodeKey key, Kind kind);
  // Whether a node that was declared in this frame has the id.
  bool has_id(std::uint64_t id_hash, std::int64_t frame) const;
  void note_id(Node& node) { by_id_[*node.id_hash] = &node; }
  // Frees the nodes that this frame has not declared, and shows the others.
  void sweep(std::int64_t frame);
  void forget_script_values();

  void trace(Tracer& tracer) const override;

  // Seeds its keys, so that no two pages share one.
  NodeKey seed = 0;
  // The nodes of this frame and of the last, each before its children.
  std::vector<Node*> declared;
  std::vector<Node*> shown;
  // How many roots this frame has declared.
  std::uint64_t roots = 0;
  // Whether the last frame drew it.
  bool is_visible = false;

  NodeKey focus = 0;
  // Where the focus was before an `autofocus:` took it.
  NodeKey earlier_focus = 0;
  // Of two pages that have a focus, the one that got it later has the keys.
  std::int64_t focus_stamp = 0;
  // The payload of the drag that began here.
  ScriptValue carried;

 private:
  std::unordered_map<NodeKey, std::unique_ptr<Node>> nodes_;
  std::unordered_map<std::uint64_t, Node*> by_id_;
};

}  // namespace gmr::ui
