#include "modules/text/bind/font_cache.hpp"

#include "base/error.hpp"
#include "files/files.hpp"

namespace gmr::bindings {

std::shared_ptr<Typeface> FontCache::read(const std::string& path) const {
  return std::make_shared<Typeface>(vm_.service<Files>().read(Root::assets, path), path);
}

Font& FontCache::load(std::string_view path, double size) {
  const std::pair key(Files::normalize(path), positive(size, "the size"));
  if (Font* font = loaded_.find(key)) return *font;
  std::shared_ptr<Typeface> typeface;
  loaded_.each([&](const auto& other, const Font& font) {
    if (other.first == key.first) typeface = font.typeface;
  });
  return vm_.adopt(loaded_.make(key, typeface != nullptr ? typeface : read(key.first), size));
}

void FontCache::reload(const std::string& path) {
  std::shared_ptr<Typeface> typeface;
  loaded_.each([&](const auto& key, Font& font) {
    if (key.first != path) return;
    if (typeface == nullptr) typeface = read(path);
    font.typeface = typeface;
  });
}

}  // namespace gmr::bindings
