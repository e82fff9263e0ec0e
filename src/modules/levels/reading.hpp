#pragma once

#include <map>
#include <set>

#include "files/files.hpp"
#include "modules/levels/document.hpp"
#include "modules/levels/level_data.hpp"

namespace gmr::maps {

// Makes the objects of a level that the script's collector owns. They live until the caller of a
// reader is done with its result.
class LevelAssets {
 public:
  // Pixels of the colour `key` become clear.
  virtual Texture& image(const std::string& path, std::optional<Color> key) = 0;
  virtual TileArt& new_art() = 0;

 protected:
  ~LevelAssets() = default;
};

// One load of a level file, with the files that it leads to.
class Reading {
 public:
  // What one load may unpack to. It admits eight layers of the largest size.
  static constexpr std::int64_t max_bytes = std::int64_t{576} << 20;

  Reading(const Files& files, LevelAssets& assets, Log& log)
      : files_(files), assets_(assets), log_(log) {}

  Node open(const std::string& path);
  // The file that `reference` names. Each use counts towards the limit.
  Node follow(const Node& reference);
  Texture& image(const Node& reference, std::optional<Color> key = {});
  TileArt& new_art() { return assets_.new_art(); }
  std::vector<std::string> list(const std::string& folder) const {
    return files_.list(Root::assets, folder);
  }
  // The path of the Tiled project in the file's folder, or in the nearest one above.
  const std::optional<std::string>& project_above(const std::string& path);
  // Every map, tileset and template that was opened, and every file that could not be.
  std::set<std::string> paths() const;

  // Counts memory that is about to be taken, and throws once that is past the limit.
  void charge(const Node& cause, std::uint64_t bytes);
  // Counts one use of a file that is open.
  void charge_for(const Node& cause, const Node& root) {
    charge(cause, documents_.at(root.path()).size());
  }
  // Gives `grid` its size and its empty cells, within the limits.
  void allocate(const Node& layer, TileGrid& grid, std::int64_t columns, std::int64_t rows);
  void warn(const Node& cause, std::string_view message);

  // Runs `read`, and says whether it went well. An error in it stops the level only if what it
  // reads is `shown`.
  template <class Read>
  bool unless_hidden(const Node& node, bool shown, Read read) {
    try {
      read();
      return true;
    } catch (const Error& error) {
      if (shown) throw;
      // This throws if the error was the limit, and bounds the time that many errors take.
      charge(node, 65536);
      warn(node, text("a hidden part of the map is left out, because of ", error.what()));
      return false;
    }
  }

  // Runs `body`, and says of any error in it that it comes from `cause`.
  template <class Body>
  static decltype(auto) blaming(const Node& cause, Body body) {
    try {
      return body();
    } catch (const Error& error) {
      cause.refuse(error.what());
    }
  }

 private:
  const Files& files_;
  LevelAssets& assets_;
  Log& log_;
  std::map<std::string, Document> documents_;
  std::map<std::string, std::optional<std::string>> projects_;  // by folder
  std::set<std::string> unread_;
  std::set<const Texture*> keyed_;
  std::uint64_t bytes_ = 0;
  int warnings_ = 0;
};

}  // namespace gmr::maps
