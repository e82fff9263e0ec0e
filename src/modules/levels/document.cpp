#include "modules/levels/document.hpp"

#include <yyjson.h>

#include <algorithm>
#include <cstdlib>
#include <pugixml.hpp>

#include "base/utf8.hpp"
#include "files/files.hpp"

namespace gmr::maps {
namespace {

constexpr int max_depth = 64;
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

bool is_wide(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         bytes.substr(0, 2).find('\0') != std::string_view::npos;
}

std::string_view trimmed(std::string_view word) {
  word.remove_prefix(std::min(word.size(), word.find_first_not_of(spaces)));
  return word.substr(0, word.find_last_not_of(spaces) + 1);
}

}  // namespace

std::optional<double> parse_number(std::string_view word) {
  const std::string digits(trimmed(word));
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  if (digits.empty() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
  return number;
}

struct Document::Trees {
  pugi::xml_document xml;
  std::unique_ptr<yyjson_doc, void (*)(yyjson_doc*)> json{nullptr, &yyjson_doc_free};
};

Document::Document(std::string path, std::string bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)), trees_(std::make_unique<Trees>()) {
  if (bytes_.starts_with(utf8_mark)) bytes_.erase(0, utf8_mark.size());
  const std::string_view content = trimmed(bytes_);
  if (content.empty()) fail(Fault::file, path_, ": the file is empty");
  if (is_wide(content)) {
    if (content.substr(0, 8).find('<') != std::string_view::npos) {
      parse_xml();
    } else {
      fail(Fault::file, path_, ": the file is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    }
  } else if (content.front() == '<') {
    parse_xml();
  } else if (content.front() == '{') {
    parse_json();
  } else {
    fail(Fault::file, path_, ": the file is neither XML nor a JSON object");
  }
}

Document::~Document() = default;

void Document::parse_xml() {
  const pugi::xml_parse_result result = trees_->xml.load_buffer(
      bytes_.data(), bytes_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  if (!result) fail(Fault::file, place_at(result.offset), ": bad XML: ", result.description());
  if (result.encoding != pugi::encoding_utf8) return;
  if (const std::size_t stray = find_invalid_utf8(bytes_); stray != std::string_view::npos) {
    fail(Fault::file, place_at(static_cast<std::ptrdiff_t>(stray)), ": the text is not UTF-8");
  }
}

void Document::parse_json() {
  yyjson_read_err error{};
  trees_->json.reset(yyjson_read_opts(bytes_.data(), bytes_.size(), 0, nullptr, &error));
  if (trees_->json == nullptr) {
    fail(Fault::file, place_at(static_cast<std::ptrdiff_t>(error.pos)), ": bad JSON: ", error.msg);
  }
}

std::string Document::place_at(std::ptrdiff_t offset) const {
  if (offset < 0 || is_wide(bytes_)) return path_;
  const auto end = bytes_.begin() + std::min(offset, std::ssize(bytes_));
  return text(path_, ":", std::count(bytes_.begin(), end, '\n') + 1);
}

Node Document::root() const {
  Node node;
  node.document_ = this;
  if (trees_->json != nullptr) return node.json_member({}, yyjson_doc_get_root(trees_->json.get()));
  return node.xml_child(trees_->xml.document_element().internal_object());
}

Node Node::json_member(std::string_view name, yyjson_val* value) const {
  Node node;
  node.document_ = document_;
  node.name_ = name;
  node.json_ = yyjson_is_null(value) ? nullptr : value;
  return node;
}

Node Node::xml_child(pugi::xml_node_struct* element) const {
  const pugi::xml_node child(element);
  Node node = json_member(child.name(), nullptr);
  node.element_ = element;
  node.text_ = child.text().get();
  node.is_element_ = true;
  return node;
}

bool Node::is_array() const { return yyjson_is_arr(json_); }
bool Node::is_object() const { return yyjson_is_obj(json_); }
const std::string& Node::path() const { return document_->path_; }

Node Node::operator[](const char* key) const {
  Node node = json_member(key, yyjson_obj_get(json_, key));
  node.element_ = element_;
  if (!is_element_) return node;
  const pugi::xml_node element(element_);
  if (const pugi::xml_attribute attribute = element.attribute(key)) {
    node.text_ = attribute.value();
  } else if (const pugi::xml_node child = element.child(key)) {
    return xml_child(child.internal_object());
  }
  return node;
}

std::vector<Node> Node::children() const {
  std::vector<Node> nodes;
  if (is_element_) {
    for (const pugi::xml_node child : pugi::xml_node(element_).children()) {
      if (child.type() == pugi::node_element) nodes.push_back(xml_child(child.internal_object()));
    }
  } else if (is_array()) {
    yyjson_arr_iter items = yyjson_arr_iter_with(json_);
    while (yyjson_val* item = yyjson_arr_iter_next(&items))
      nodes.push_back(json_member(name_, item));
  } else if (is_object()) {
    yyjson_obj_iter keys = yyjson_obj_iter_with(json_);
    while (yyjson_val* key = yyjson_obj_iter_next(&keys)) {
      nodes.push_back(json_member(yyjson_get_str(key), yyjson_obj_iter_get_val(key)));
    }
  } else if (*this) {
    refuse_as("a list");
  }
  return nodes;
}

std::vector<Node> Node::list(const char* tag, const char* key) const {
  if (!is_xml()) return (*this)[key].children();
  std::vector<Node> nodes = children();
  std::erase_if(nodes, [&](const Node& node) { return node.name() != tag; });
  return nodes;
}

void Node::each_number(void (*take)(void*, std::uint32_t), void* data) const {
  if (!is_array()) refuse_as("a list of numbers");
  yyjson_arr_iter items = yyjson_arr_iter_with(json_);
  while (yyjson_val* item = yyjson_arr_iter_next(&items)) {
    // Some tools write a flipped tile as a signed number.
    const std::int64_t number = json_member(name_, item).whole();
    if (number < INT32_MIN || number > UINT32_MAX) refuse(number, " is too large for a tile");
    take(data, static_cast<std::uint32_t>(number));
  }
}

std::string_view Node::text(std::optional<std::string_view> fallback) const {
  if (text_ != nullptr) return text_;
  if (yyjson_is_str(json_)) return {yyjson_get_str(json_), yyjson_get_len(json_)};
  if (*this || !fallback) refuse_as("a text");
  return *fallback;
}

double Node::real(std::optional<double> fallback) const {
  if (yyjson_is_num(json_)) return yyjson_get_num(json_);
  std::optional<double> number = *this ? std::nullopt : fallback;
  if (text_ != nullptr || yyjson_is_str(json_)) {
    number = text().empty() ? fallback : parse_number(text());
  }
  if (!number) refuse_as("a number");
  return *number;
}

double Node::number(std::optional<double> fallback) const {
  const double found = real(fallback);
  if (std::abs(found) > largest_length) {
    refuse("\"", name_, "\" is ", found, ", which is past the limit of ", largest_length);
  }
  return found;
}

int Node::integer(std::optional<int> fallback) const {
  const double found = number(fallback);
  if (found != std::floor(found)) refuse_as("a whole number");
  return static_cast<int>(found);
}

std::int64_t Node::whole(std::optional<std::int64_t> fallback) const {
  const double found =
      real(fallback ? std::optional(static_cast<double>(*fallback)) : std::nullopt);
  if (found != std::floor(found) || std::abs(found) > 9e18) refuse_as("a whole number");
  return yyjson_is_int(json_) ? yyjson_get_sint(json_) : static_cast<std::int64_t>(found);
}

bool Node::flag(bool fallback) const {
  if (!*this) return fallback;
  if (yyjson_is_bool(json_)) return yyjson_get_bool(json_);
  if (yyjson_is_num(json_)) return real() != 0;
  const std::string_view word = trimmed(text());
  if (word == "1" || word == "true" || word == "True") return true;
  if (word == "0" || word == "false" || word == "False") return false;
  if (!word.empty()) refuse_as("true or false");
  return fallback;
}

std::optional<Color> Node::color() const {
  std::string_view hex = trimmed(text(""));
  if (hex.empty()) return std::nullopt;
  if (hex.starts_with('#')) hex.remove_prefix(1);
  const bool all_digits = hex.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  if (!all_digits || (hex.size() != 6 && hex.size() != 8)) refuse_as("a colour");
  const std::size_t alpha = hex.size() - 6;
  return Color::from_hex(gmr::text("#", hex.substr(alpha), hex.substr(0, alpha)));
}

Value Node::value(int depth) const {
  check_depth(depth);
  if (!*this) return {};
  if (yyjson_is_bool(json_)) return {flag(false)};
  if (yyjson_is_int(json_)) return {whole()};
  if (yyjson_is_num(json_)) return {real()};
  if (is_array()) {
    std::vector<Value> items;
    for (const Node& item : children()) items.push_back(item.value(depth + 1));
    return {std::move(items)};
  }
  if (!is_object()) return {std::string(text())};
  Properties members;
  for (const Node& it : children())
    members.push_back({std::string(it.name()), it.value(depth + 1)});
  return {std::move(members)};
}

std::string Node::asset_path() const { return Files::beside(path(), text()); }

std::string Node::file_value() const {
  if (text("").empty()) return {};
  try {
    return asset_path();
  } catch (const Error&) {
    return std::string(text());
  }
}

std::string Node::place() const {
  return is_xml() ? document_->place_at(pugi::xml_node(element_).offset_debug()) : path();
}

void Node::check_depth(int depth) const {
  if (depth > max_depth) refuse("\"", name_, "\" is nested past the limit of ", max_depth);
}

void Node::refuse_as(std::string_view wanted) const {
  if (!*this) refuse("\"", name_, "\" is missing");
  std::string found;
  if (text_ != nullptr || yyjson_is_str(json_)) {
    found = gmr::text("\"", text().substr(0, 40), "\"");
  } else {
    found = yyjson_is_num(json_) ? gmr::text(real())
                                 : gmr::text("a JSON ", yyjson_get_type_desc(json_));
  }
  refuse("\"", name_, "\" should be ", wanted, ", not ", found);
}

}  // namespace gmr::maps
