// libFuzzer's entry to the readers that we wrote. GMR_FUZZ_READER picks one, and GMR_FUZZ_FOLDER is
// a scratch copy of the test assets. An Error is a right answer to bad input; nothing else is.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "base/color.hpp"
#include "base/error.hpp"
#include "files/composed_name.hpp"
#include "modules/animation/read_sheet.hpp"
#include "modules/input/input_script.hpp"
#include "modules/levels/read_levels.hpp"
#include "modules/text/bmfont.hpp"
#include "modules/text/glyph_image.hpp"
#include "modules/text/opentype.hpp"
#include "modules/text/typesetter.hpp"
#include "modules/tilemap/tile_art.hpp"
#include "script/compiler/translate.hpp"

namespace gmr {

std::span<const std::uint8_t> default_font_file();

namespace {

// Owns what the collector would, with textures that are on no GPU.
class Assets final : public maps::LevelAssets, private TextureStore {
 public:
  Texture& image(const std::string& /*path*/, std::optional<Color> /*key*/) override {
    return texture_;
  }
  TileArt& new_art() override { return *arts_.emplace_back(std::make_unique<TileArt>()); }

 private:
  TextureId create(Size /*size*/, const std::uint8_t* /*pixels*/) override { return {}; }
  void update(TextureId /*id*/, int /*x*/, int /*y*/, Size /*size*/,
              const std::uint8_t* /*pixels*/) override {}
  void destroy(TextureId /*id*/) override {}

  Texture texture_{*this, {96, 48}, nullptr};
  std::vector<std::unique_ptr<TileArt>> arts_;
};

// The input as a file among the assets, which it may refer to.
struct Sample {
  Sample(std::string_view bytes, const std::string& path) {
    std::ofstream(files.folder(Root::assets) + "/" + path, std::ios::binary) << bytes;
    log.capture = &warnings;
  }

  Files files{std::getenv("GMR_FUZZ_FOLDER"), ""};
  std::string warnings;
  Log log;
};

void read_path(std::string_view bytes) {
  const std::size_t split = bytes.find('\n');
  const std::string path =
      split == std::string_view::npos
          ? Files::normalize(bytes)
          : Files::beside(Files::normalize(bytes.substr(0, split)), bytes.substr(split + 1));
  const bool escapes = text("/", path, "/").find("/../") != std::string::npos;
  if (escapes || path.starts_with('/')) std::abort();
}

void read_image(std::string_view bytes) {
  composed_name(bytes.substr(0, 64));
  const Image image = decode_image(bytes, "sample");
  if (image.pixels.size() != std::size_t{4} * image.width * image.height) std::abort();
}

void read_color(std::string_view bytes) {
  bytes.starts_with('#') ? Color::from_hex(bytes) : Color::named(bytes);
}

void read_input(std::string_view bytes) {
  const InputScript script = InputScript::parse(bytes, "sample");
  for (const InputEvent& event : script.events(script.last_frame())) {
    if (parse_input_event(format_input_event(event)) != event) std::abort();
  }
}

void read_map(std::string_view bytes) {
  Sample sample(bytes, "maps/sample");
  Assets assets;
  maps::Reading reading(sample.files, assets, sample.log);
  maps::read_levels(reading, "maps/sample", {});
}

// The input is tried as a map or a world, and as the tileset and the project of a map.
void read_tiled_files(std::string_view bytes) {
  std::filesystem::create_directories(text(std::getenv("GMR_FUZZ_FOLDER"), "/maps/town/sample"));
  const Sample project(bytes, "maps/town/sample/sample.tiled-project");
  const Sample user(R"(<map class="Enemy" width="1" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="../sample.any"/></map>)",
                    "maps/town/sample/user.tmx");
  Sample sample(bytes, "maps/town/sample.any");
  for (const char* path : {"maps/town/sample/user.tmx", "maps/town/sample.any"}) {
    Assets assets;
    maps::Reading reading(sample.files, assets, sample.log);
    maps::read_levels(reading, path, {});
  }
}

void read_atlas(std::string_view bytes) {
  Sample sample(bytes, "sheets/sample.json");
  read_sheet(sample.files, "sheets/sample.json", sample.log);
}

void read_bitmap_font(std::string_view bytes) {
  const FaceChain faces{read_bmfont(bytes, "sample", [](std::string_view /*file*/) {
    return Image{6, 6, std::vector<std::uint8_t>(144, 255)};
  })};
  Typesetter().lay_out({"AB A?", 20}, faces);
  for (std::uint32_t glyph = 0; glyph < 4; ++glyph) faces.front()->rasterize(glyph, 20, 0);
}

void read_marked_text(std::string_view bytes) {
  static const FaceChain faces{
      read_opentype({default_font_file().begin(), default_font_file().end()}, "default font")};
  const Markup markup = read_markup(bytes, [](std::string_view name) { return std::string(name); });
  const std::vector<double> icon_widths(markup.icons.size(), 1);
  const auto layout =
      Typesetter().lay_out({markup.string, 20, {.wrap = 60}, markup.spans, icon_widths}, faces);
  layout->index_at(layout->caret(layout->length() / 2).center());
  layout->selection(1, layout->length());
}

// As a file, and as the text of an `eval` in a method that has one parameter.
void read_ruby(std::string_view bytes) {
  compiler::translate({bytes, "sample.rb"});
  compiler::translate({bytes, "(eval)", 1, {{}, {{"a", ""}, 1 << 18}}, true});
}

}  // namespace
}  // namespace gmr

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace gmr;
  static const auto read =
      std::map<std::string, void (*)(std::string_view)>{
          {"paths", read_path},         {"colors", read_color},       {"input", read_input},
          {"bmfont", read_bitmap_font}, {"markup", read_marked_text}, {"maps", read_map},
          {"tiled", read_tiled_files},  {"ruby", read_ruby},          {"sheets", read_atlas},
          {"aseprite", read_atlas},     {"images", read_image}}
          .at(std::getenv("GMR_FUZZ_READER"));
  try {
    read({bytes, size});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
