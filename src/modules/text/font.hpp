#pragma once

#include <string>

#include "lifetime/managed.hpp"
#include "modules/text/typeface.hpp"

namespace gmr {

class Font : public Managed {
 public:
  Font(std::shared_ptr<Typeface> typeface, double base_size, std::vector<std::string> pages = {})
      : typeface(std::move(typeface)), base_size(base_size), pages(std::move(pages)) {}

  void trace(Tracer& tracer) const override {
    for (const auto& font : fallbacks) tracer.mark(font);
  }

  // Shared with the glyph atlas, which may still have its glyphs.
  std::shared_ptr<Typeface> typeface;
  // The size that it was loaded with. It draws sharply at any other too.
  double base_size;
  // The paths of a BMFont's images.
  std::vector<std::string> pages;
  // Asked in turn for a character that it lacks.
  std::vector<Ref<Font>> fallbacks;
};

}  // namespace gmr
