#include "modules/text/bind/font_cache.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "files/files.hpp"
#include "modules/text/bmfont.hpp"
#include "modules/text/text_painter.hpp"

namespace gmr::bindings {

FontCache::Face FontCache::read(const Key& key) const {
  vm_.service<TextPainter>().forget_layouts();
  const Files& files = vm_.service<Files>();
  std::string bytes = files.read(Root::assets, key.path);
  if (!is_bmfont(bytes)) return {read_opentype(std::move(bytes), key.path, key.choice)};

  if (key.choice != FaceChoice{}) {
    fail(Fault::argument, key.path, " is a BMFont, which takes no `index:` or `weight:`");
  }
  Face face;
  face.typeface = read_bmfont(bytes, key.path, [&](std::string_view page) {
    const std::string& path = face.pages.emplace_back(Files::beside(key.path, page));
    return decode_image(files.read(Root::assets, path), path);
  });
  return face;
}

Font& FontCache::load(std::string_view path, std::optional<double> size, const FaceChoice& choice) {
  constexpr double default_size = 32;
  Key key{Files::normalize(path), choice, positive(size.value_or(default_size), "the size")};
  Font* font = loaded_.find(key);
  if (font != nullptr && (size || font->pages.empty())) return *font;

  Face face;
  loaded_.each([&](const Key& other, const Font& sibling) {
    if (other.has_face_of(key)) face = {sibling.typeface, sibling.pages};
  });
  if (face.typeface == nullptr) face = read(key);
  if (!size && !face.pages.empty()) key.size = std::round(1 / face.typeface->metrics().unit);
  font = loaded_.find(key);
  if (font != nullptr) return *font;
  return vm_.adopt(loaded_.make(key, face.typeface, key.size, face.pages));
}

void FontCache::reload(const std::string& path) {
  // Every face is read before any is swapped in, so that a bad file changes nothing.
  struct Change {
    const Key* key;
    Font* font;
    Face face;
  };
  std::vector<Change> changes;
  loaded_.each([&](const Key& key, Font& font) {
    if (key.path != path && std::count(font.pages.begin(), font.pages.end(), path) == 0) return;
    const bool is_sibling = !changes.empty() && changes.back().key->has_face_of(key);
    changes.push_back({&key, &font, is_sibling ? changes.back().face : read(key)});
  });
  for (const Change& change : changes) {
    change.font->typeface = change.face.typeface;
    change.font->pages = change.face.pages;
  }
}

}  // namespace gmr::bindings
