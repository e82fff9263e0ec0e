#pragma once

#include <memory>
#include <optional>

#include "base/error.hpp"
#include "modules/levels/properties.hpp"

struct yyjson_val;
namespace pugi {
struct xml_node_struct;
}

namespace gmr::maps {

class Document;

// A place in an XML or a JSON file, so that one reader serves both. An XML element's attributes and
// children are its members. What is missing, or null, is a Node too, and reads as the fallback.
// Without a fallback, and for a value of the wrong kind, a read throws an error that names the
// place.
class Node {
 public:
  explicit operator bool() const { return json_ != nullptr || text_ != nullptr; }
  bool is_xml() const { return element_ != nullptr; }
  bool is_array() const;
  bool is_object() const;
  // An element's tag, or a member's key.
  std::string_view name() const { return name_; }
  const std::string& path() const;

  Node operator[](const char* key) const;
  // This, unless it is missing.
  Node otherwise(const Node& other) const { return *this ? *this : other; }
  // An element's children, an array's items or an object's members.
  std::vector<Node> children() const;
  // The children with a tag in XML, or those of a member in JSON.
  std::vector<Node> list(const char* tag, const char* key) const;
  // Calls `take` with each item of a JSON array of whole numbers that fit 32 bits.
  template <class Take>
  void each_number(Take take) const {
    each_number([](void* it, std::uint32_t number) { (*static_cast<Take*>(it))(number); }, &take);
  }

  std::string_view text(std::optional<std::string_view> fallback = {}) const;
  // Within a billion of zero.
  double number(std::optional<double> fallback = {}) const;
  int integer(std::optional<int> fallback = {}) const;
  // The same two, of any size.
  double real(std::optional<double> fallback = {}) const;
  std::int64_t whole(std::optional<std::int64_t> fallback = {}) const;
  bool flag(bool fallback) const;
  // "#RRGGBB" or "#AARRGGBB", with or without the "#". Nothing if missing or empty.
  std::optional<Color> color() const;
  // Any JSON, by its own types.
  Value value(int depth = 0) const;
  // The asset that this text names, from the folder of its file.
  std::string asset_path() const;
  // The same for a property. A path that leads elsewhere is the game's affair, and stays as it is.
  std::string file_value() const;
  // This JSON value as if it were written in the file of `other`.
  Node seen_from(const Node& other) const { return other.json_member(name_, json_); }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(Fault::file, place(), ": ", parts...);
  }
  // The file, and in XML the line.
  std::string place() const;
  // Throws once groups or values are nested past the limit.
  void check_depth(int depth) const;

 private:
  friend class Document;

  Node json_member(std::string_view name, yyjson_val* value) const;
  Node xml_child(pugi::xml_node_struct* element) const;
  void each_number(void (*take)(void*, std::uint32_t), void* data) const;
  [[noreturn]] void refuse_as(std::string_view wanted) const;

  const Document* document_ = nullptr;
  std::string_view name_;
  yyjson_val* json_ = nullptr;
  pugi::xml_node_struct* element_ = nullptr;  // itself, or the one that has it as an attribute
  const char* text_ = nullptr;
  bool is_element_ = false;
};

// A parsed file. Its content says whether it is XML or JSON, and not its name.
class Document {
 public:
  Document(std::string path, std::string bytes);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  Node root() const;
  std::size_t size() const { return bytes_.size(); }

 private:
  friend class Node;
  struct Trees;

  void parse_xml();
  void parse_json();
  std::string place_at(std::ptrdiff_t offset) const;

  std::string path_;
  std::string bytes_;
  std::unique_ptr<Trees> trees_;
};

// Reads a number that fills `word`, but for spaces around it.
std::optional<double> parse_number(std::string_view word);
inline constexpr double largest_length = 1e9;
inline constexpr std::string_view spaces = " \t\r\n";

}  // namespace gmr::maps
