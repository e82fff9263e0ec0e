#include "modules/text/opentype.hpp"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftcolor.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <hb-ot.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.hpp"
#include "modules/text/glyph_image.hpp"

namespace gmr {
namespace {

// Hinting sharpens small text, and only distorts large text.
constexpr double largest_hinted_size = 40;
constexpr hb_tag_t weight_tag = HB_TAG('w', 'g', 'h', 't');
constexpr double bold_step = 300;

using Blob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;

// FreeType opens a file that was cut short and leaves out the tables that it lost.
bool lost_tables(FT_Face face, const std::string& bytes) {
  if (!FT_IS_SFNT(face) || bytes.starts_with("wOF")) return false;
  const auto number_at = [&](std::uint64_t at, int size) {
    std::uint64_t value = 0;
    const auto start = static_cast<std::size_t>(std::min<std::uint64_t>(at, bytes.size()));
    for (const char byte : bytes.substr(start, size)) {
      value = value << 8 | static_cast<std::uint8_t>(byte);
    }
    return value;
  };
  const std::uint64_t start =
      bytes.starts_with("ttcf") ? number_at(12 + 4 * face->face_index, 4) : 0;
  for (std::uint64_t i = 0, tables = number_at(start + 4, 2); i < tables; ++i) {
    const std::uint64_t record = start + 12 + i * 16;
    if (number_at(record + 8, 4) + number_at(record + 12, 4) > bytes.size()) return true;
  }
  return false;
}

// A copy of a table that FreeType has unpacked.
hb_blob_t* copy_table(hb_face_t* /*face*/, hb_tag_t tag, void* data) {
  const auto face = static_cast<FT_Face>(data);
  FT_ULong length = 0;
  if (FT_Load_Sfnt_Table(face, tag, 0, nullptr, &length) != 0) return nullptr;
  void* table = std::calloc(length, 1);
  if (table == nullptr) return nullptr;
  FT_Load_Sfnt_Table(face, tag, 0, static_cast<FT_Byte*>(table), &length);
  return hb_blob_create(static_cast<char*>(table), static_cast<unsigned>(length),
                        HB_MEMORY_MODE_WRITABLE, table, [](void* copy) { std::free(copy); });
}

// The shortest edge of an outline that has only upright and level edges, and else 0.
FT_Pos shortest_square_edge(const FT_Outline& outline) {
  FT_Pos shortest = 0;
  for (int contour = 0, first = 0; contour < outline.n_contours; ++contour) {
    const int last = outline.contours[contour];
    for (int i = first; i <= last; ++i) {
      const FT_Vector from = outline.points[i];
      const FT_Vector to = outline.points[i < last ? i + 1 : first];
      if (from.x != to.x && from.y != to.y) return 0;
      const FT_Pos length = std::abs(to.x - from.x) + std::abs(to.y - from.y);
      if (length > 0 && (shortest == 0 || length < shortest)) shortest = length;
    }
    first = last + 1;
  }
  return shortest;
}

// FreeType maps characters and draws outlines. HarfBuzz reads the layout tables and the PNGs.
class OpenType final : public Typeface {
 public:
  OpenType(std::shared_ptr<const std::string> bytes, const std::string& name,
           const FaceChoice& choice)
      : bytes_(std::move(bytes)), name_(name), index_(choice.index) {
    open();
    ShapingFont font = open_tables();
    Metrics metrics = read_metrics(hb_font_get_face(font.get()));
    choose_weight(font.get(), choice.weight);
    if (face_->charmap == nullptr && FT_Select_Charmap(face_, FT_ENCODING_MS_SYMBOL) != 0) {
      FT_Select_Charmap(face_, FT_ENCODING_APPLE_ROMAN);
    }
    metrics.pixel = pixel_side() * metrics.unit;
    set_up(metrics, std::move(font));
  }

  // HarfBuzz reads from `bytes_` until it lets go.
  ~OpenType() override { tear_down(); }

  std::uint32_t look_up(char32_t character) const override {
    const FT_Encoding encoding =
        face_->charmap != nullptr ? face_->charmap->encoding : FT_ENCODING_NONE;
    if (encoding == FT_ENCODING_APPLE_ROMAN && character > 0x7F) return 0;
    const FT_UInt index = FT_Get_Char_Index(face_, character);
    // A symbol font keeps what is typed as Latin letters in the private use area.
    const bool is_symbol = index == 0 && encoding == FT_ENCODING_MS_SYMBOL && character <= 0xFF;
    return is_symbol ? FT_Get_Char_Index(face_, 0xF000 + character) : index;
  }

  GlyphImage rasterize(std::uint32_t index, double size, double shift) override {
    if (has_png_) {
      GlyphImage image = scale_png(index, size);
      if (!image.pixels.empty()) return image;
    }
    return render_outline(index, size, shift);
  }

  Typeface* bolder() override {
    if (bolder_ == nullptr && bold_weight_) {
      bolder_ = std::make_shared<OpenType>(bytes_, name_, FaceChoice{index_, bold_weight_});
    }
    return bolder_.get();
  }

 private:
  struct CloseLibrary {
    void operator()(FT_Library library) const { FT_Done_FreeType(library); }
  };

  int advance_of(std::uint32_t index) const override {
    if (FT_IS_SFNT(face_)) return hb_font_get_glyph_h_advance(tables(), index);
    FT_Fixed advance = 0;
    FT_Get_Advance(face_, index, FT_LOAD_NO_SCALE, &advance);
    return static_cast<int>(advance);
  }

  void open() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    const auto open_face = [&](int index) {
      if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_->data()),
                             static_cast<FT_Long>(bytes_->size()), index, &face_) != 0 ||
          lost_tables(face_, *bytes_)) {
        fail(Fault::file, name_, " is damaged, or is no TrueType, OpenType or BMFont font");
      }
    };
    open_face(0);
    if (index_ < 0 || index_ >= face_->num_faces) {
      fail(Fault::argument, name_, " has no font at index ", index_, "; its last is ",
           face_->num_faces - 1);
    }
    if (index_ > 0) open_face(index_);
  }

  ShapingFont open_tables() const {
    const Blob blob(hb_blob_create(bytes_->data(), static_cast<unsigned>(bytes_->size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                    &hb_blob_destroy);
    hb_face_t* face = bytes_->starts_with("wOF")
                          ? hb_face_create_for_tables(&copy_table, face_, nullptr)
                          : hb_face_create(blob.get(), static_cast<unsigned>(index_));
    ShapingFont font(hb_font_create(face));
    hb_face_destroy(face);
    return font;
  }

  Metrics read_metrics(hb_face_t* tables) {
    has_png_ = hb_ot_color_has_png(tables) != 0;
    double em = face_->units_per_EM;
    double ascent = face_->ascender;
    double descent = face_->descender;
    double height = face_->height;
    // FreeType gives no measures for a font that has only pictures.
    const auto* header = static_cast<TT_HoriHeader*>(FT_Get_Sfnt_Table(face_, FT_SFNT_HHEA));
    if (!FT_IS_SCALABLE(face_) && has_png_ && header != nullptr) {
      em = hb_face_get_upem(tables);
      ascent = header->Ascender;
      descent = header->Descender;
      height = ascent - descent + header->Line_Gap;
    }
    if ((!FT_IS_SCALABLE(face_) && !has_png_) || ascent <= descent || em <= 0) {
      fail(Fault::file, name_,
           " has no outlines to scale; use a TrueType or OpenType font that has");
    }
    const double line = ascent - descent;
    return {.unit = 1 / line,
            .em = em / line,
            .ascent = ascent / line,
            .line_spacing = std::max(1.0, height / line),
            .glyph_count = static_cast<int>(face_->num_glyphs),
            .has_color = has_png_ || hb_ot_color_has_layers(tables) != 0};
  }

  void choose_weight(hb_font_t* font, std::optional<double> weight) {
    hb_ot_var_axis_info_t axis{};
    if (hb_ot_var_find_axis_info(hb_font_get_face(font), weight_tag, &axis) == 0) {
      if (weight) fail(Fault::argument, name_, " has one weight only, so it takes no `weight:`");
      return;
    }
    const double chosen = weight.value_or(axis.default_value);
    if (chosen < axis.min_value || chosen > axis.max_value) {
      fail(Fault::argument, name_, " has weights from ", double{axis.min_value}, " to ",
           double{axis.max_value}, ", not ", chosen);
    }
    if (chosen < axis.max_value)
      bold_weight_ = std::min<double>(chosen + bold_step, axis.max_value);
    if (!weight) return;

    const hb_variation_t variation{weight_tag, static_cast<float>(chosen)};
    hb_font_set_variations(font, &variation, 1);
    std::vector<FT_Fixed> coordinates(axis.axis_index + 1);
    const auto count = static_cast<FT_UInt>(coordinates.size());
    FT_Get_Var_Design_Coordinates(face_, count, coordinates.data());
    coordinates.back() = std::lround(chosen * 0x10000);
    if (FT_Set_Var_Design_Coordinates(face_, count, coordinates.data()) != 0) {
      fail(Fault::file, name_, " has damaged variations");
    }
  }

  // A pixel font is one whose round letters are made of squares.
  double pixel_side() const {
    std::vector<std::uint32_t> samples;
    for (const char32_t letter : std::u32string_view(U"OSRaeo0269あの")) {
      if (const std::uint32_t index = look_up(letter); index != 0) samples.push_back(index);
    }
    if (samples.empty()) {
      for (std::uint32_t index = 1; index <= 16; ++index) samples.push_back(index);
    }
    FT_Pos side = 0;
    for (const std::uint32_t index : samples) {
      if (FT_Load_Glyph(face_, index, FT_LOAD_NO_SCALE) != 0) continue;
      if (face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE) continue;
      if (face_->glyph->outline.n_contours == 0) continue;
      const FT_Pos edge = shortest_square_edge(face_->glyph->outline);
      if (edge == 0) return 0;
      side = side == 0 ? edge : std::min(side, edge);
    }
    return static_cast<double>(side);
  }

  GlyphImage scale_png(std::uint32_t index, double size) const {
    const Blob png(hb_ot_color_glyph_reference_png(tables(), index), &hb_blob_destroy);
    unsigned length = 0;
    const char* bytes = hb_blob_get_data(png.get(), &length);
    hb_glyph_extents_t box{};
    if (length == 0 || hb_font_get_glyph_extents(tables(), index, &box) == 0) return {};
    try {
      const Image image = decode_image({bytes, length}, name_);
      const double scale = size * metrics().unit;
      GlyphImage scaled = resampled(
          image, {0, 0, 1.0 * image.width, 1.0 * image.height},
          {box.x_bearing * scale, box.y_bearing * -scale, box.width * scale, box.height * -scale});
      scaled.has_own_colors = true;
      return scaled;
    } catch (const Error&) {
      return {};
    }
  }

  GlyphImage render_outline(std::uint32_t index, double size, double shift) {
    const FT_F26Dot6 em = std::lround(size * metrics().em * 64);
    FT_Size_RequestRec request{FT_SIZE_REQUEST_TYPE_NOMINAL, em, em, 0, 0};
    // Hinting could only move the edges of a pixel font that already lie between pixels.
    const double pixel = metrics().pixel * size;
    const bool is_on_grid = pixel > 0.5 && std::abs(pixel - std::round(pixel)) < 0.02;
    FT_Int32 flags =
        size <= largest_hinted_size && !is_on_grid ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    if (hb_ot_color_glyph_get_layers(hb_font_get_face(tables()), index, 0, nullptr, nullptr) > 0) {
      flags = FT_LOAD_COLOR | FT_LOAD_NO_HINTING;
      FT_Palette_Set_Foreground_Color(face_, {255, 255, 255, 255});
    }
    if (!FT_IS_SCALABLE(face_) || FT_Request_Size(face_, &request) != 0 ||
        FT_Load_Glyph(face_, index, FT_LOAD_NO_BITMAP | flags) != 0) {
      return {};
    }
    FT_GlyphSlot slot = face_->glyph;
    FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
    // A damaged outline can claim any size.
    constexpr unsigned longest = GlyphImage::longest_side;
    if (slot->bitmap.width > longest || slot->bitmap.rows > longest ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
      return {};
    }

    const FT_Bitmap& drawn = slot->bitmap;
    GlyphImage image =
        GlyphImage::blank(slot->bitmap_left, -slot->bitmap_top, static_cast<int>(drawn.width),
                          static_cast<int>(drawn.rows));
    image.has_own_colors = drawn.pixel_mode == FT_PIXEL_MODE_BGRA;
    for (int y = 0; y < image.height; ++y) {
      const unsigned char* p = drawn.buffer + std::ptrdiff_t{y} * drawn.pitch;
      for (int x = 0; x < image.width; ++x) {
        image.at(x, y) =
            image.has_own_colors ? Color{p[2], p[1], p[0], p[3]} : Color{*p, *p, *p, *p};
        p += image.has_own_colors ? 4 : 1;
      }
    }
    return image;
  }

  std::shared_ptr<const std::string> bytes_;
  std::string name_;
  int index_;
  std::unique_ptr<FT_LibraryRec_, CloseLibrary> library_;  // owns the face
  FT_Face face_ = nullptr;
  bool has_png_ = false;
  std::optional<double> bold_weight_;
  std::shared_ptr<Typeface> bolder_;
};

}  // namespace

std::shared_ptr<Typeface> read_opentype(std::string bytes, const std::string& name,
                                        const FaceChoice& choice) {
  return std::make_shared<OpenType>(std::make_shared<const std::string>(std::move(bytes)), name,
                                    choice);
}

}  // namespace gmr
