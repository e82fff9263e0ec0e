#pragma once

#include <span>

#include "script/compiler/translate.hpp"

extern "C" {
#include <prism.h>
}

namespace gmr::compiler {

// Any of Prism's nodes, or none. prism/ast.h describes each type.
class Node {
 public:
  Node() = default;
  Node(const pm_node_t* node) : node_(node) {}
  template <class Typed>
  requires requires(Typed typed) { typed.base.type; }
  Node(const Typed* node) : node_(reinterpret_cast<const pm_node_t*>(node)) {}

  explicit operator bool() const { return node_ != nullptr; }
  const pm_node_t* operator->() const { return node_; }
  const pm_node_t* get() const { return node_; }
  bool is(pm_node_type type) const { return node_ != nullptr && node_->type == type; }
  bool has(int flag) const { return (node_->flags & flag) != 0; }
  template <class Typed>
  const Typed& as() const {
    return *reinterpret_cast<const Typed*>(node_);
  }

 private:
  const pm_node_t* node_ = nullptr;
};

using Nodes = std::span<pm_node_t* const>;

inline Nodes nodes(const pm_node_list_t& list) { return {list.nodes, list.size}; }
inline Nodes nodes(const pm_arguments_node_t* list) {
  return list ? nodes(list->arguments) : Nodes();
}
inline std::string_view bytes(const pm_string_t& text) {
  return {reinterpret_cast<const char*>(pm_string_source(&text)), pm_string_length(&text)};
}

// A parsed source, which must outlive it. A thread may have only one at a time.
class SyntaxTree {
 public:
  explicit SyntaxTree(const Source& source);
  SyntaxTree(const SyntaxTree&) = delete;
  SyntaxTree& operator=(const SyntaxTree&) = delete;

  const pm_program_node_t& root() const { return root_.as<pm_program_node_t>(); }
  std::optional<SyntaxError> error() const;
  SyntaxError error_at(pm_location_t place, std::string message) const;
  std::string_view name(pm_constant_id_t id) const;
  int line_of(const std::uint8_t* position) const;

 private:
  // Frees all that Prism has allocated.
  struct Memory {
    ~Memory();
  } memory_;
  pm_parser_t parser_{};
  Node root_;
};

}  // namespace gmr::compiler
