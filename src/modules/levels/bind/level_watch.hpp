#pragma once

#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "modules/levels/reading.hpp"
#include "script/vm.hpp"

namespace gmr::bindings {

class LevelWatch;
using LevelWatches = std::list<LevelWatch*>;

// An image that a load used.
struct LevelImage {
  std::optional<Color> key;
  Ref<Texture> texture;
  Size size;  // when the level was read
};

// The files of one reading, which all the levels from it share.
struct LevelSources final : Managed {
  void trace(Tracer& tracer) const override;

  std::set<std::string> paths;
  std::multimap<std::string, LevelImage> images;  // by path
};

// Loads the images of one reading, and remembers them.
class LevelImages final : public maps::LevelAssets {
 public:
  explicit LevelImages(ruby::Vm& vm) : vm_(vm), sources_(vm.make<LevelSources>()) {}

  Texture& image(const std::string& path, std::optional<Color> key) override;
  TileArt& new_art() override { return vm_.make<TileArt>(); }
  LevelSources& sources() const { return sources_; }

 private:
  ruby::Vm& vm_;
  LevelSources& sources_;
};

// The files that a Level was read from. The Level keeps it alive, and it has the Level read again
// when one of them changes.
class LevelWatch final : public Managed {
 public:
  LevelWatch(LevelWatches& watches, LevelSources& sources);
  ~LevelWatch() override;

  // With nil, it does nothing more.
  void set_level(const ScriptValue& level) { level_ = level; }
  bool concerns(const std::string& path) const;
  bool was_read_with(const LevelWatch& other) const { return sources_ == other.sources_; }
  // Levels that were read together are read again together, so that their world is parsed once.
  static void file_changed(ruby::Vm& vm, const LevelWatches& together, const std::string& path);

  void trace(Tracer& tracer) const override;

 private:
  bool was_read_from(const std::string& path) const;

  LevelWatches& watches_;
  LevelWatches::iterator place_;
  Ref<LevelSources> sources_;
  ScriptValue level_;
  // After a failed reload, a change to any file retries it: a tileset may not have been saved yet.
  bool failed_ = false;
};

}  // namespace gmr::bindings
