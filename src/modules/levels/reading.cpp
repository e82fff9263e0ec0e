#include "modules/levels/reading.hpp"

namespace gmr::maps {

Node Reading::open(const std::string& path) {
  auto found = documents_.find(path);
  if (found == documents_.end()) {
    unread_.insert(path);
    found = documents_.try_emplace(path, path, files_.read(Root::assets, path)).first;
    unread_.erase(path);
  }
  return found->second.root();
}

Node Reading::follow(const Node& reference) {
  const std::string path = reference.asset_path();
  const Node root = blaming(reference, [&] { return open(path); });
  charge_for(reference, root);
  return root;
}

Texture& Reading::image(const Node& reference, std::optional<Color> key) {
  const std::string path = reference.asset_path();
  unread_.insert(path);
  Texture& texture = blaming(reference, [&]() -> Texture& { return assets_.image(path, key); });
  unread_.erase(path);
  // Each colour key makes a copy of the image.
  if (key && keyed_.insert(&texture).second) charge(reference, texture.weight());
  return texture;
}

const std::optional<std::string>& Reading::project_above(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  const std::string folder = path.substr(0, slash == std::string::npos ? 0 : slash);
  if (const auto known = projects_.find(folder); known != projects_.end()) return known->second;
  for (const std::string& name : list(folder)) {
    if (name.ends_with(".tiled-project"))
      return projects_[folder] = folder.empty() ? name : text(folder, "/", name);
  }
  return projects_[folder] = folder.empty() ? std::nullopt : project_above(folder);
}

std::set<std::string> Reading::paths() const {
  std::set<std::string> paths = unread_;
  for (const auto& [path, document] : documents_) paths.insert(path);
  return paths;
}

void Reading::charge(const Node& cause, std::uint64_t bytes) {
  bytes_ += bytes;
  if (bytes_ > max_bytes) {
    cause.refuse("the level unpacks to more than the limit of ", max_bytes >> 20, " MB");
  }
}

void Reading::allocate(const Node& layer, TileGrid& grid, std::int64_t columns, std::int64_t rows) {
  blaming(layer, [&] {
    check_tile_size(grid.tile_width, grid.tile_height);
    check_map_size(columns, rows);
  });
  const auto cells = static_cast<std::size_t>(columns * rows);
  charge(layer, cells * sizeof(Cell));
  grid.columns = static_cast<int>(columns);
  grid.rows = static_cast<int>(rows);
  grid.cells.resize(cells);
}

void Reading::warn(const Node& cause, std::string_view message) {
  constexpr int most = 20;
  if (++warnings_ <= most) log_.warn_once(text(cause.place(), ": ", message));
}

}  // namespace gmr::maps
