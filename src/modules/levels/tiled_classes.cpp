#include "modules/levels/tiled_classes.hpp"

namespace gmr::maps {
namespace {

// A map and a project spell the key differently.
std::string_view class_named_by(const Node& described) {
  return described["propertytype"].otherwise(described["propertyType"]).text("");
}

}  // namespace

TiledClasses::TiledClasses(Reading& reading, const Node& map) : reading_(reading) {
  const std::optional<std::string>& path = reading.project_above(map.path());
  if (!path) return;
  try {
    read_project(reading.open(*path));
  } catch (const Error& error) {
    classes_.clear();
    reading.warn(map, text("its classes have no defaults, because of ", error.what()));
  }
}

void TiledClasses::read_project(const Node& project) {
  for (const Node& type : project["propertyTypes"].children()) {
    if (type["type"].text("") != "class") continue;
    Class& described = classes_[type["name"].text()];
    described.members = type["members"].children();
    for (const Node& member : described.members) described.by_name[member["name"].text()] = member;
  }
  classes_.erase("");
}

Properties TiledClasses::read(const Node& owner, int depth) {
  const Node list = owner["properties"];
  Properties properties;
  for (const Node& it : list.children()) {
    if (list.is_object()) {
      // JSON from before Tiled 1.2 has one object of values and another of types.
      const std::string name(it.name());
      properties.push_back(
          {name, read_value(it, owner["propertytypes"][name.c_str()].text(""), it, depth)});
    } else if (!it.is_xml() || it.name() == "property") {
      properties.push_back(read_property(it["name"].text(), it, it["value"], depth));
    }
  }
  return properties;
}

Property TiledClasses::read_property(std::string_view name, const Node& described,
                                     const Node& value, int depth) {
  const std::string_view type = described["type"].text("");
  return {std::string(name), read_value(described, type, value, depth),
          std::string(type == "class" ? class_named_by(described) : "")};
}

Value TiledClasses::read_value(const Node& described, std::string_view type, const Node& value,
                               int depth) {
  described.check_depth(depth);
  if (type == "int") return {value.whole(0)};
  if (type == "float") return {value.real(0)};
  if (type == "bool") return {value.flag(false)};
  if (type == "file") return {value.file_value()};
  if (type == "color") return value.color() ? Value{*value.color()} : Value{};
  if (type == "object") return value.whole(0) != 0 ? Value{ObjectId{value.whole()}} : Value{};
  if (type == "class" && described.is_xml()) return {read(described, depth + 1)};
  if (type == "class" && (value.is_object() || !value)) {
    return {read_members(class_named_by(described), value, depth + 1)};
  }
  if (type == "list") {
    std::vector<Value> items;
    for (const Node& item : described.is_xml() ? described.list("item", "") : value.children()) {
      Properties one{read_property("", item, item["value"], depth + 1)};
      items.push_back(std::move(completed(item, std::move(one), "", depth + 1).front().value));
    }
    return {std::move(items)};
  }
  // XML keeps a text of several lines inside the element.
  if (described.is_xml()) return {std::string(value.otherwise(described).text())};
  return value.value(depth);
}

Properties TiledClasses::read_members(std::string_view class_name, const Node& values, int depth) {
  const auto known = classes_.find(class_name);
  Properties members;
  for (const Node& value : values.children()) {
    if (known != classes_.end() && known->second.by_name.contains(value.name())) {
      members.push_back(
          read_property(value.name(), known->second.by_name.at(value.name()), value, depth));
    } else {
      members.push_back({std::string(value.name()), value.value(depth)});
    }
  }
  return members;
}

Properties TiledClasses::completed(const Node& owner, Properties properties,
                                   std::string_view class_name, int depth) {
  if (classes_.empty()) return properties;
  owner.check_depth(depth);
  if (const auto known = classes_.find(class_name); known != classes_.end()) {
    Properties defaults;
    for (const Node& member : known->second.members) {
      defaults.push_back(read_property(member["name"].text(), member, member["value"], depth));
    }
    // Classes within classes multiply.
    reading_.charge(owner, 4 * weight_of(defaults));
    merge(defaults, std::move(properties));
    properties = std::move(defaults);
  }
  for (Property& property : properties) {
    if (auto* members = std::get_if<Properties>(&property.value.content)) {
      *members = completed(owner, std::move(*members), property.class_name, depth + 1);
    }
  }
  return properties;
}

}  // namespace gmr::maps
