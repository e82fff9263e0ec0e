#include "modules/levels/tiled_fields.hpp"

#include <algorithm>

namespace gmr::maps {
namespace {

using Kind = ObjectData::Kind;

Properties read_properties(const Node& owner, int depth);

Value read_value(const Node& property, std::string_view type, const Node& value, int depth) {
  property.check_depth(depth);
  if (type == "int") return {value.whole(0)};
  if (type == "float") return {value.real(0)};
  if (type == "bool") return {value.flag(false)};
  if (type == "file") return {value.file_value()};
  if (type == "color") return value.color() ? Value{*value.color()} : Value{};
  if (type == "object") return value.whole(0) != 0 ? Value{ObjectId{value.whole()}} : Value{};
  if (type == "class" && property.is_xml()) return {read_properties(property, depth + 1)};
  if (type == "list") {
    std::vector<Value> items;
    for (const Node& item : property.list("item", "value")) {
      items.push_back(read_value(item, item["type"].text(""), item["value"], depth + 1));
    }
    return {std::move(items)};
  }
  // XML keeps a text of several lines inside the element.
  if (property.is_xml()) return {std::string(value.otherwise(property).text())};
  return value.value(depth);
}

Properties read_properties(const Node& owner, int depth) {
  const Node list = owner["properties"];
  Properties properties;
  for (const Node& it : list.children()) {
    if (list.is_object()) {
      // JSON from before Tiled 1.2 has one object of values and another of types.
      const std::string name(it.name());
      properties.push_back(
          {name, read_value(it, owner["propertytypes"][name.c_str()].text(""), it, depth)});
    } else if (!it.is_xml() || it.name() == "property") {
      properties.push_back({std::string(it["name"].text()),
                            read_value(it, it["type"].text(""), it["value"], depth)});
    }
  }
  return properties;
}

std::vector<Vec2> read_points(const Node& shape) {
  std::vector<Vec2> points;
  if (!shape.is_xml()) {
    for (const Node& it : shape.children()) points.push_back({it["x"].number(), it["y"].number()});
    return points;
  }
  constexpr std::string_view separators = ", \t\r\n";
  const std::string_view list = shape["points"].text();
  std::vector<double> numbers;
  for (std::size_t at = list.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::string_view word = list.substr(at, list.find_first_of(separators, at) - at);
    const std::optional<double> number = parse_number(word);
    if (!number || std::abs(*number) > largest_length) {
      shape.refuse("\"points\" has \"", word.substr(0, 20), "\" where a coordinate should be");
    }
    numbers.push_back(*number);
    at = list.find_first_not_of(separators, at + word.size());
  }
  if (numbers.size() % 2 != 0) shape.refuse("\"points\" has an x without its y");
  for (std::size_t i = 0; i < numbers.size(); i += 2)
    points.push_back({numbers[i], numbers[i + 1]});
  return points;
}

bool is_marked(const Node& mark) { return mark && (mark.is_xml() || mark.flag(false)); }

// A box with round corners of the given radii, which is an ellipse when they are half its size.
std::vector<Vec2> rounded(const Rect& box, Vec2 radii) {
  constexpr int steps = 6;
  const Vec2 straight = box.size() / 2 - radii;
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 side{quarter % 3 == 0 ? 1.0 : -1.0, quarter < 2 ? 1.0 : -1.0};
    for (int step = 0; step <= steps; ++step) {
      const Vec2 point = box.center() + straight * side +
                         Vec2::from_angle(90.0 * quarter + 90.0 * step / steps) * radii;
      if (points.empty() || (point != points.back() && point != points.front()))
        points.push_back(point);
    }
  }
  return points;
}

}  // namespace

Properties read_properties(const Node& owner) { return read_properties(owner, 0); }

Node class_of(const Node& owner) { return owner["class"].otherwise(owner["type"]); }

Texture* read_image(Reading& reading, const Node& owner) {
  const Node image = owner["image"];
  if (image.is_xml() && image["data"]) image.refuse("embedded images are not supported");
  const Node source = image.is_xml() ? image["source"] : image;
  if (source.text("").empty()) return nullptr;
  return &reading.image(source, image["trans"].otherwise(owner["transparentcolor"]).color());
}

void read_object_fields(const Node& node, ObjectData& object) {
  object.id = {node["id"].whole(0)};
  object.name = std::string(node["name"].text(object.name));
  object.type = std::string(class_of(node).text(object.type));
  object.position = {node["x"].number(0), node["y"].number(0)};
  object.rotation = node["rotation"].number(object.rotation);
  object.box = {0, 0, node["width"].number(object.box.w), node["height"].number(object.box.h)};
  object.opacity = std::clamp(node["opacity"].number(object.opacity), 0.0, 1.0);
  object.visible = node["visible"].flag(object.visible);
  merge(object.properties, read_properties(node));

  if (is_marked(node["ellipse"])) object.kind = Kind::ellipse;
  if (is_marked(node["capsule"])) object.kind = Kind::capsule;
  if (is_marked(node["point"])) object.kind = Kind::point;
  if (const Node line = node["polygon"].otherwise(node["polyline"])) {
    object.kind = line.name() == "polygon" ? Kind::polygon : Kind::polyline;
    object.points = read_points(line);
  }
  if (const Node words = node["text"]) {
    object.kind = Kind::text;
    object.text = (words.is_xml() ? words : words["text"]).text("");
  }
}

void finish_shape(ObjectData& object) {
  Rect& box = object.box;
  box = Affine{}.bounds(box);  // makes a negative size positive
  if (object.kind == Kind::ellipse) {
    object.points = rounded(box, box.size() / 2);
  } else if (object.kind == Kind::capsule) {
    object.points = rounded(box, Vec2{1, 1} * std::min(box.w, box.h) / 2);
  } else if (object.kind != Kind::polygon && object.kind != Kind::polyline) {
    object.points.clear();
  } else if (!object.points.empty()) {
    const auto [left, right] = std::minmax_element(object.points.begin(), object.points.end(),
                                                   [](Vec2 a, Vec2 b) { return a.x < b.x; });
    const auto [top, bottom] = std::minmax_element(object.points.begin(), object.points.end(),
                                                   [](Vec2 a, Vec2 b) { return a.y < b.y; });
    box = {left->x, top->y, right->x - left->x, bottom->y - top->y};
  }
}

std::vector<Vec2> corners_of(const Rect& rect) {
  return {rect.position(),
          {rect.right(), rect.y},
          {rect.right(), rect.bottom()},
          {rect.x, rect.bottom()}};
}

}  // namespace gmr::maps
