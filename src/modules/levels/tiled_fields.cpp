#include "modules/levels/tiled_fields.hpp"

#include <algorithm>

namespace gmr::maps {
namespace {

using Kind = ObjectData::Kind;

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

Rect box_around(const std::vector<Vec2>& points) {
  const auto [left, right] =
      std::minmax_element(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x < b.x; });
  const auto [top, bottom] =
      std::minmax_element(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; });
  return {left->x, top->y, right->x - left->x, bottom->y - top->y};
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

Node class_of(const Node& owner) { return owner["class"].otherwise(owner["type"]); }

Texture* read_image(Reading& reading, const Node& owner) {
  const Node image = owner["image"];
  if (image.is_xml() && image["data"]) image.refuse("embedded images are not supported");
  const Node source = image.is_xml() ? image["source"] : image;
  if (source.text("").empty()) return nullptr;
  return &reading.image(source, image["trans"].otherwise(owner["transparentcolor"]).color());
}

void read_object_fields(TiledClasses& classes, const Node& node, ObjectData& object) {
  object.id = {node["id"].whole(0)};
  object.name = std::string(node["name"].text(object.name));
  object.type = std::string(class_of(node).text(object.type));
  object.position = {node["x"].number(0), node["y"].number(0)};
  object.rotation = node["rotation"].number(object.rotation);
  object.box = {0, 0, node["width"].number(object.box.w), node["height"].number(object.box.h)};
  object.opacity = std::clamp(node["opacity"].number(object.opacity), 0.0, 1.0);
  object.visible = node["visible"].flag(object.visible);
  merge(object.properties, classes.read(node));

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
    box = box_around(object.points);
  }
}

Affine isometric_projection(Vec2 cell_size, Vec2 top) {
  const double across = cell_size.x / cell_size.y / 2;
  return {{across, 0.5}, {-across, 0.5}, top};
}

void project_object(const Affine& projection, ObjectData& object) {
  object.position = projection.point(object.position);
  if (object.kind == Kind::rect && object.box.w > 0 && object.box.h > 0)
    object.points = corners_of(object.box);
  if (object.points.empty()) return;
  object.slanted = object.kind != Kind::polyline && object.box.w > 0 && object.box.h > 0;
  for (Vec2& point : object.points) point = projection.vector(point);
  object.box = box_around(object.points);
}

std::vector<Vec2> corners_of(const Rect& rect) {
  return {rect.position(),
          {rect.right(), rect.y},
          {rect.right(), rect.bottom()},
          {rect.x, rect.bottom()}};
}

}  // namespace gmr::maps
