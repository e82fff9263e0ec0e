#include "modules/text/bmfont.hpp"

#include <hb.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "files/file_text.hpp"
#include "modules/text/glyph_image.hpp"

namespace gmr {
namespace {

constexpr std::size_t most_page_files = 256;
constexpr std::size_t most_page_bytes = std::size_t{256} << 20;
constexpr int largest_measure = 32767;
constexpr int all_channels = 15;
constexpr std::string_view blanks = " \t\r\n";

// A file's content, in pixels, whichever format it had.
struct Description {
  struct Character {
    int id, x, y, width, height, x_offset, y_offset, advance, page, channels;
  };
  struct Pair {
    int first, second, amount;
  };

  int size = 0;
  int line_height = 0;
  int base = 0;
  bool packed = false;
  std::map<int, std::string> pages;
  std::vector<Character> characters;
  std::vector<Pair> pairs;
};

// A line of the text format, or an element of the XML.
struct Tag {
  std::string_view name;
  std::vector<std::pair<std::string_view, std::string_view>> fields;

  std::optional<std::string_view> find(std::string_view key) const {
    for (const auto& [field, value] : fields) {
      if (field == key) return value;
    }
    return std::nullopt;
  }
  std::string_view string(std::string_view key) const {
    const auto value = find(key);
    if (!value) fail(Fault::file, "a `", name, "` has no `", key, "`");
    return *value;
  }
  // Some tools write a fraction, which is dropped.
  int number(std::string_view key) const {
    const std::string_view digits = string(key);
    const char* end = digits.data() + digits.size();
    int value = 0;
    const auto [rest, error] = std::from_chars(digits.data(), end, value);
    if (error != std::errc{} || (rest != end && *rest != '.')) {
      fail(Fault::file, "`", key, "` of a `", name, "` is not a number: ", digits.substr(0, 40));
    }
    return value;
  }
  int number_or(std::string_view key, int otherwise) const {
    return find(key) ? number(key) : otherwise;
  }
};

void add(Description& font, const Tag& tag) {
  if (tag.name == "info") {
    font.size = tag.number_or("size", 0);
  } else if (tag.name == "common") {
    font.line_height = tag.number("lineHeight");
    font.base = tag.number_or("base", font.line_height);
    font.packed = tag.number_or("packed", 0) != 0;
  } else if (tag.name == "page") {
    font.pages[tag.number("id")] = tag.string("file");
  } else if (tag.name == "char") {
    font.characters.push_back(
        {tag.number("id"), tag.number("x"), tag.number("y"), tag.number("width"),
         tag.number("height"), tag.number_or("xoffset", 0), tag.number_or("yoffset", 0),
         tag.number("xadvance"), tag.number_or("page", 0), tag.number_or("chnl", all_channels)});
  } else if (tag.name == "kerning") {
    font.pairs.push_back({tag.number("first"), tag.number("second"), tag.number("amount")});
  }
}

// Takes what comes before the first of `stops`, and leaves that.
std::string_view take_until(std::string_view& rest, std::string_view stops) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(stops));
  rest.remove_prefix(taken.size());
  return taken;
}

std::string_view trimmed(std::string_view rest) {
  return rest.substr(std::min(rest.size(), rest.find_first_not_of(blanks)));
}

Tag read_line(std::string_view line) {
  Tag tag{take_until(line, blanks)};
  while (!(line = trimmed(line)).empty()) {
    const std::string_view key = take_until(line, "= \t\r");
    if (!line.starts_with('=')) continue;
    const bool is_quoted = line.starts_with("=\"");
    line.remove_prefix(is_quoted ? 2 : 1);
    tag.fields.emplace_back(key, take_until(line, is_quoted ? "\"" : blanks));
    if (!line.empty()) line.remove_prefix(1);
  }
  return tag;
}

Description read_text(std::string_view rest) {
  Description font;
  for (int line = 1; !rest.empty(); ++line) {
    try {
      add(font, read_line(trimmed(take_until(rest, "\n"))));
    } catch (const Error& error) {
      fail(Fault::file, "line ", line, ": ", error.what());
    }
    if (!rest.empty()) rest.remove_prefix(1);
  }
  return font;
}

Description read_xml(std::string_view source) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(source.data(), source.size());
  if (!parsed) fail(Fault::file, "bad XML at byte ", parsed.offset, ": ", parsed.description());
  Description font;
  const auto add_element = [&](pugi::xml_node element) {
    Tag tag{element.name()};
    for (const pugi::xml_attribute field : element.attributes()) {
      tag.fields.emplace_back(field.name(), field.value());
    }
    add(font, tag);
  };
  for (const pugi::xml_node section : document.child("font").children()) {
    add_element(section);
    for (const pugi::xml_node element : section.children()) add_element(element);
  }
  return font;
}

// Little-endian numbers from the front of some bytes.
struct Bytes {
  std::string_view rest;

  std::string_view take(std::size_t count) {
    if (count > rest.size()) fail(Fault::file, "it is cut short");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }
  int number(std::size_t size) {
    std::uint32_t value = 0;
    int shift = 0;
    for (const char byte : take(size)) {
      value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << shift;
      shift += 8;
    }
    return static_cast<int>(value);
  }
  int signed_short() { return static_cast<std::int16_t>(number(2)); }
};

Description read_binary(Bytes file) {
  enum Block { info = 1, common, pages, characters, pairs };
  file.take(3);
  if (const int version = file.number(1); version != 3) {
    fail(Fault::file, "it is binary version ", version, ", and only 3 is read");
  }
  Description font;
  while (!file.rest.empty()) {
    const int type = file.number(1);
    Bytes block{file.take(static_cast<std::uint32_t>(file.number(4)))};
    if (type == info) font.size = block.signed_short();
    if (type == common) {
      font.line_height = block.number(2);
      font.base = block.number(2);
      block.take(6);
      font.packed = (block.number(1) & 0x81) != 0;  // tools count the bits from either end
    }
    while (type == pages && !block.rest.empty() && font.pages.size() <= most_page_files) {
      const int id = static_cast<int>(font.pages.size());
      font.pages[id] = take_until(block.rest, {"\0", 1});
      block.take(1);
    }
    while (type == characters && !block.rest.empty()) {
      font.characters.push_back({block.number(4), block.number(2), block.number(2), block.number(2),
                                 block.number(2), block.signed_short(), block.signed_short(),
                                 block.signed_short(), block.number(1), block.number(1)});
    }
    while (type == pairs && !block.rest.empty()) {
      font.pairs.push_back({block.number(4), block.number(4), block.signed_short()});
    }
  }
  return font;
}

int measure(int pixels, std::string_view what) {
  if (pixels < -largest_measure || pixels > largest_measure) {
    fail(Fault::file, what, " is ", pixels, ", past the limit of ", largest_measure);
  }
  return pixels;
}

// An 8-bit page has its glyphs as grey on black, with no alpha.
bool is_opaque_grey(const Image& page) {
  for (std::size_t i = 0; i < page.pixels.size(); i += 4) {
    const std::uint8_t* p = &page.pixels[i];
    if (p[3] != 255 || p[0] != p[1] || p[1] != p[2]) return false;
  }
  return true;
}

class BitmapFont final : public Typeface {
 public:
  BitmapFont(const Description& font, FunctionRef<Image(std::string_view)> read_page) {
    if (font.line_height <= 0) fail(Fault::file, "it has no `common` with a `lineHeight` above 0");
    if (font.characters.empty()) fail(Fault::file, "it has no characters");
    base_ = measure(font.base, "`base`");
    const double unit = 1.0 / measure(font.line_height, "`lineHeight`");
    const int em = font.size != 0 ? std::abs(measure(font.size, "`size`")) : font.line_height;

    read_pages(font, read_page);
    glyphs_.push_back({.advance = font.line_height / 2});
    for (const auto& character : font.characters) add_glyph(character, font.packed);
    for (const auto& pair : font.pairs) {
      const std::pair key(look_up(static_cast<char32_t>(pair.first)),
                          look_up(static_cast<char32_t>(pair.second)));
      if (key.first != 0 && key.second != 0) kerning_[key] = measure(pair.amount, "a kerning");
    }

    hb_face_t* no_tables = hb_face_create(hb_blob_get_empty(), 0);
    set_up({.unit = unit,
            .em = em * unit,
            .ascent = base_ * unit,
            .pixel = unit,
            .glyph_count = static_cast<int>(font.characters.size())},
           ShapingFont(hb_font_create(no_tables)));
    hb_face_destroy(no_tables);
  }

  std::uint32_t look_up(char32_t character) const override {
    const auto found = indices_.find(character);
    return found != indices_.end() ? found->second : 0;
  }

  GlyphImage rasterize(std::uint32_t index, double size, double /*shift*/) override {
    if (index >= glyphs_.size() || glyphs_[index].page == nullptr) return {};
    const Picture& glyph = glyphs_[index];
    const double scale = size * metrics().unit;
    const Rect to{glyph.offset.x * scale, glyph.offset.y * scale, glyph.source.w * scale,
                  glyph.source.h * scale};
    if (!glyph.channel) return resampled(glyph.page->image, glyph.source, to);

    Image white{static_cast<int>(glyph.source.w), static_cast<int>(glyph.source.h)};
    const Image& page = glyph.page->image;
    for (int y = 0; y < white.height; ++y) {
      for (int x = 0; x < white.width; ++x) {
        const auto at =
            static_cast<std::size_t>((glyph.source.y + y) * page.width + glyph.source.x + x);
        white.pixels.insert(white.pixels.end(),
                            {255, 255, 255, page.pixels[at * 4 + *glyph.channel]});
      }
    }
    return resampled(white, {0, 0, glyph.source.w, glyph.source.h}, to);
  }

 private:
  struct Page {
    Image image;
    bool is_grey = false;
  };
  struct Picture {
    const Page* page = nullptr;  // null for a blank
    Rect source;
    Vec2 offset;  // from the pen
    int advance = 0;
    std::optional<std::size_t> channel;  // the one that has its coverage, if it has no colours
  };

  void read_pages(const Description& font, FunctionRef<Image(std::string_view)> read_page) {
    if (font.pages.size() > most_page_files) {
      fail(Fault::file, "it has more pages than the limit of ", most_page_files);
    }
    std::size_t bytes = 0;
    for (const auto& [id, file] : font.pages) {
      Page& page = pages_[id] = {read_page(file)};
      page.is_grey = is_opaque_grey(page.image);
      if ((bytes += page.image.pixels.size()) > most_page_bytes) {
        fail(Fault::file, "its pages are larger than the limit of ", most_page_bytes >> 20, " MB");
      }
    }
  }

  void add_glyph(const Description::Character& c, bool packed) {
    Picture glyph{nullptr,
                  {1.0 * c.x, 1.0 * c.y, 1.0 * c.width, 1.0 * c.height},
                  {1.0 * measure(c.x_offset, "an `xoffset`"),
                   1.0 * measure(c.y_offset, "a `yoffset`") - base_},
                  measure(c.advance, "an `xadvance`")};
    if (c.width != 0 && c.height != 0) {
      const auto page = pages_.find(c.page);
      if (page == pages_.end()) {
        fail(Fault::file, "character ", c.id, " is on page ", c.page, ", which is not listed");
      }
      glyph.page = &page->second;
      const Rect whole{0, 0, 1.0 * glyph.page->image.width, 1.0 * glyph.page->image.height};
      if (c.width < 0 || c.height < 0 || !whole.encloses(glyph.source)) {
        fail(Fault::file, "character ", c.id, " lies outside its page");
      }
      if (glyph.page->is_grey) glyph.channel = 0;
      constexpr std::array channel_bits{4, 2, 1, 8};  // of red, green, blue and alpha
      for (std::size_t channel = 0; packed && channel < channel_bits.size(); ++channel) {
        if (c.channels == channel_bits[channel]) glyph.channel = channel;
      }
    }
    if (c.id < 0) {  // what is drawn for a character that the font lacks
      glyphs_.front() = glyph;
      return;
    }
    indices_[static_cast<char32_t>(c.id)] = static_cast<std::uint32_t>(glyphs_.size());
    glyphs_.push_back(glyph);
  }

  int advance_of(std::uint32_t index) const override {
    return index < glyphs_.size() ? glyphs_[index].advance : 0;
  }
  int kerning(std::uint32_t left, std::uint32_t right) const override {
    const auto found = kerning_.find({left, right});
    return found != kerning_.end() ? found->second : 0;
  }

  int base_ = 0;
  std::map<int, Page> pages_;
  std::vector<Picture> glyphs_;
  std::map<char32_t, std::uint32_t> indices_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> kerning_;
};

}  // namespace

bool is_bmfont(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const std::string_view start = trimmed(bytes);
  return bytes.starts_with("BMF") || start.starts_with("info ") || start.starts_with("common ") ||
         start.starts_with("<?xml") || start.starts_with("<font");
}

std::shared_ptr<Typeface> read_bmfont(std::string_view bytes, const std::string& name,
                                      FunctionRef<Image(std::string_view)> read_page) {
  const bool is_binary = bytes.starts_with("BMF");
  const std::string_view source = is_binary ? bytes : text_of_file(bytes, name);
  try {
    if (is_binary) return std::make_shared<BitmapFont>(read_binary({source}), read_page);
    const bool is_xml = trimmed(source).starts_with('<');
    return std::make_shared<BitmapFont>(is_xml ? read_xml(source) : read_text(source), read_page);
  } catch (const Error& error) {
    fail(Fault::file, name, ": ", error.what());
  }
}

}  // namespace gmr
