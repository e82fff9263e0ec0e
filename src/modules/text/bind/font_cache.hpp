#pragma once

#include <tuple>

#include "lifetime/asset_cache.hpp"
#include "modules/text/font.hpp"
#include "modules/text/opentype.hpp"
#include "script/vm.hpp"

namespace gmr::bindings {

// One Font for each path, face and size. The sizes of one face share its typeface.
class FontCache {
 public:
  explicit FontCache(ruby::Vm& vm) : vm_(vm) {}

  // With no size, a BMFont has its own, and any other font 32.
  Font& load(std::string_view path, std::optional<double> size, const FaceChoice& choice);
  // Swaps in the new glyphs of the fonts that were read from a file, be it a BMFont's page.
  void reload(const std::string& path);

 private:
  struct Key {
    std::string path;
    FaceChoice choice;
    double size = 0;

    bool has_face_of(const Key& other) const {
      return path == other.path && choice == other.choice;
    }
    auto tied() const { return std::tie(path, choice.index, choice.weight, size); }
    bool operator<(const Key& other) const { return tied() < other.tied(); }
  };
  struct Face {
    std::shared_ptr<Typeface> typeface;
    std::vector<std::string> pages;
  };

  Face read(const Key& key) const;

  ruby::Vm& vm_;
  AssetCache<Font, Key> loaded_;
};

}  // namespace gmr::bindings
