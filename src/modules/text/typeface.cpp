#include "modules/text/typeface.hpp"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace gmr {
namespace {

// Hinting sharpens small text, and only distorts large text.
constexpr double largest_hinted_size = 40;

// FreeType opens a file that was cut short and leaves out the tables that it lost.
bool lost_tables(FT_Face face, const std::string& bytes) {
  const bool is_collection = bytes.starts_with("ttcf");
  if (!FT_IS_SFNT(face) || is_collection || bytes.starts_with("wOF")) return false;
  const auto number_at = [&](std::size_t at, int size) {
    std::uint64_t value = 0;
    for (const char byte : bytes.substr(std::min(at, bytes.size()), size)) {
      value = value << 8 | static_cast<std::uint8_t>(byte);
    }
    return value;
  };
  for (std::size_t i = 0, tables = number_at(4, 2); i < tables; ++i) {
    const std::size_t record = 12 + i * 16;
    if (number_at(record + 8, 4) + number_at(record + 12, 4) > bytes.size()) return true;
  }
  return false;
}

}  // namespace

void Typeface::CloseLibrary::operator()(FT_LibraryRec_* library) const {
  FT_Done_FreeType(library);
}

Typeface::Typeface(std::string bytes, const std::string& name) : bytes_(std::move(bytes)) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  library_.reset(library);
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                         static_cast<FT_Long>(bytes_.size()), 0, &face_) != 0 ||
      lost_tables(face_, bytes_)) {
    fail(Fault::file, name, " is damaged, or is no TrueType or OpenType font");
  }
  if (!FT_IS_SCALABLE(face_) || face_->ascender <= face_->descender) {
    fail(Fault::file, name, " has no outlines to scale; use a TrueType or OpenType font that has");
  }
  units_ = face_->ascender - face_->descender;
  ascent_ = face_->ascender / units_;
  line_spacing_ = std::max(1.0, face_->height / units_);
}

Typeface::~Typeface() = default;

int Typeface::glyph_count() const { return static_cast<int>(face_->num_glyphs); }

Typeface::Glyph Typeface::glyph(char32_t character) {
  const auto [entry, is_new] = glyphs_.try_emplace(character);
  if (is_new) {
    const FT_UInt index = FT_Get_Char_Index(face_, character);
    FT_Fixed advance = 0;
    FT_Get_Advance(face_, index, FT_LOAD_NO_SCALE, &advance);
    entry->second = {index, static_cast<double>(advance) / units_};
  }
  return entry->second;
}

double Typeface::kerning(std::uint32_t left, std::uint32_t right) {
  const auto [entry, is_new] = kerning_.try_emplace(std::uint64_t{left} << 32 | right);
  if (is_new) {
    FT_Vector shift{};
    FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &shift);
    entry->second = static_cast<double>(shift.x) / units_;
  }
  return entry->second;
}

Typeface::Bitmap Typeface::rasterize(std::uint32_t index, double size, double shift) {
  const FT_F26Dot6 em = std::lround(size * face_->units_per_EM / units_ * 64);
  FT_Size_RequestRec request{FT_SIZE_REQUEST_TYPE_NOMINAL, em, em, 0, 0};
  const FT_Int32 hinting = size <= largest_hinted_size ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
  if (FT_Request_Size(face_, &request) != 0 ||
      FT_Load_Glyph(face_, index, FT_LOAD_NO_BITMAP | hinting) != 0) {
    return {};
  }
  FT_GlyphSlot slot = face_->glyph;
  FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
  // A damaged outline can claim any size.
  const auto longest = static_cast<unsigned>(size * 4 + 8);
  if (slot->bitmap.width > longest || slot->bitmap.rows > longest ||
      FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
    return {};
  }

  const FT_Bitmap& drawn = slot->bitmap;
  Bitmap bitmap{slot->bitmap_left, -slot->bitmap_top, static_cast<int>(drawn.width),
                static_cast<int>(drawn.rows)};
  for (std::ptrdiff_t y = 0; y < bitmap.height; ++y) {
    const unsigned char* row = drawn.buffer + y * drawn.pitch;
    bitmap.coverage.insert(bitmap.coverage.end(), row, row + bitmap.width);
  }
  return bitmap;
}

}  // namespace gmr
