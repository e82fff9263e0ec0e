#pragma once

#include <map>

#include "modules/levels/reading.hpp"

namespace gmr::maps {

// Reads Tiled's custom properties, with the classes of the nearest .tiled-project in or above the
// map's folder. A map holds only what differs from a class's defaults, and in JSON it does not give
// the types of a class's members.
class TiledClasses {
 public:
  TiledClasses(Reading& reading, const Node& map);

  // What `owner` itself sets.
  Properties read(const Node& owner) { return read(owner, 0); }
  // Adds the defaults of a class, and of the classes among the properties. Call it once all that is
  // inherited has been merged, or a default would hide an inherited value.
  Properties completed(const Node& owner, Properties properties, std::string_view class_name) {
    return completed(owner, std::move(properties), class_name, 0);
  }
  Properties read_all(const Node& owner, std::string_view class_name) {
    return completed(owner, read(owner), class_name);
  }

 private:
  struct Class {
    std::vector<Node> members;
    std::map<std::string_view, Node> by_name;
  };

  void read_project(const Node& project);
  Properties read(const Node& owner, int depth);
  Property read_property(std::string_view name, const Node& described, const Node& value,
                         int depth);
  Value read_value(const Node& described, std::string_view type, const Node& value, int depth);
  Properties read_members(std::string_view class_name, const Node& values, int depth);
  Properties completed(const Node& owner, Properties properties, std::string_view class_name,
                       int depth);

  Reading& reading_;
  std::map<std::string_view, Class> classes_;
};

}  // namespace gmr::maps
