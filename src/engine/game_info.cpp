#include "engine/game_info.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "backends/sdl/window.hpp"
#include "base/utf8.hpp"
#include "files/files.hpp"
#include "files/fs_path.hpp"
#include "files/json_document.hpp"
#include "files/json_writer.hpp"

namespace gmr {
namespace {

constexpr const char* info_file = "game.json";
constexpr int info_format = 1;
constexpr std::size_t longest_name = 100;
constexpr std::array<std::string_view, 8> info_keys{"title",  "id",   "version", "icon",
                                                    "strict", "pack", "saves",   "format"};

bool is_letter(unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0; }

std::string string_of(std::string_view key, JsonValue value) {
  if (value.kind() != JsonValue::Kind::string || value.string().empty()) {
    fail(Fault::file, info_file, ": \"", key, "\" must be some text in quotes");
  }
  return std::string(value.string());
}

bool flag_of(std::string_view key, JsonValue value) {
  if (value.kind() != JsonValue::Kind::boolean) {
    fail(Fault::file, info_file, ": \"", key, "\" must be true or false");
  }
  return value.boolean();
}

bool names_user(JsonValue saves) {
  const std::string_view place = saves.kind() == JsonValue::Kind::string ? saves.string() : "";
  if (place != "user" && place != "game") {
    fail(Fault::file, info_file, R"(: "saves" must be "user" or "game")");
  }
  return place == "user";
}

// For what becomes part of a file's name.
std::string name_of(std::string_view key, JsonValue value) {
  std::string name = string_of(key, value);
  const auto fits = [](char c) {
    return is_letter(c) || std::string_view(" .-_+").find(c) != std::string_view::npos;
  };
  if (name.size() > longest_name || !is_letter(name.front()) || !is_letter(name.back()) ||
      !std::all_of(name.begin(), name.end(), fits)) {
    fail(Fault::file, info_file, ": \"", key, "\" must be at most ", longest_name,
         " letters and digits, which may have spaces or . - _ + between them");
  }
  return name;
}

// The path is from the game folder, or else, like every other image's, from its assets.
Image read_icon(const Files& game, const std::string& path) {
  try {
    const std::string asset = "assets/" + path;
    const bool is_asset = !game.exists(Root::assets, path) && game.exists(Root::assets, asset);
    return decode_image(game.read(Root::assets, is_asset ? asset : path), path);
  } catch (const Error& error) {
    fail(Fault::file, info_file, ": \"icon\": ", error.what());
  }
}

[[noreturn]] void fail_on_key(std::string_view key) {
  const std::string_view guess = nearest(key, info_keys);
  fail(Fault::file, info_file, ": unknown key \"", key, "\"; ",
       guess.empty() ? "it takes title, id, version, icon, strict, pack and saves"
                     : text("did you mean \"", guess, "\"?"));
}

}  // namespace

GameInfo GameInfo::read(const Project& project) {
  if (project.scripts_prefix.empty()) return {from_path(to_path(project.only_script).stem())};
  const std::filesystem::path folder = to_path(project.assets_folder).parent_path();
  GameInfo info{
      from_path((folder.filename() == "game" ? folder.parent_path() : folder).filename())};

  const Files game(from_path(folder), "");
  if (!game.exists(Root::assets, info_file)) return info;
  const JsonDocument document(game.read(Root::assets, info_file), info_file);
  if (document.root().kind() != JsonValue::Kind::object) {
    fail(Fault::file, info_file, " must hold an object, such as {\"title\": \"My Game\"}");
  }
  if (document.root().member("format").integer() > info_format) {
    fail(Fault::file, info_file, " is for a newer version of gmr");
  }
  document.root().each_member([&](std::string_view key, JsonValue value) {
    if (key == "title") info.title = string_of(key, value);
    if (key == "id") info.id = name_of(key, value);
    if (key == "version") info.version = name_of(key, value);
    if (key == "icon") info.icon = read_icon(game, string_of(key, value));
    if (key == "strict") info.strict = flag_of(key, value);
    if (key == "pack") info.pack = flag_of(key, value);
    if (key == "saves") info.saves_with_user = names_user(value);
    if (std::find(info_keys.begin(), info_keys.end(), key) == info_keys.end()) fail_on_key(key);
  });
  return info;
}

bool GameInfo::is_strict(const Project& project) {
  try {
    return read(project).strict;
  } catch (const Error&) {
    return false;
  }
}

std::string GameInfo::to_json() const {
  JsonWriter json(true);
  json.begin_object();
  json.key("format");
  json.integer(info_format);
  const auto put = [&](std::string_view key, std::string_view value) {
    if (value.empty()) return;
    json.key(key);
    json.string(value);
  };
  put("title", title);
  put("id", id);
  put("version", version);
  put("icon", icon ? icon_file : "");
  put("saves", saves_with_user ? "user" : "");
  for (const auto& [key, is_set] : {std::pair{"strict", strict}, std::pair{"pack", pack}}) {
    if (!is_set) continue;
    json.key(key);
    json.boolean(true);
  }
  json.end_object();
  return json.finish() + "\n";
}

std::string GameInfo::name() const {
  std::string name;
  for (const unsigned char c : title) {
    const bool starts_letter = !is_continuation_byte(static_cast<char>(c));
    if (name.size() >= longest_name && starts_letter) break;
    if (is_letter(c) || c == '_') {
      name += static_cast<char>(c < 0x80 ? std::tolower(c) : c);
    } else if (c != '\'' && !name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  if (name.empty()) return "play";

  // "game" is the folder beside the program, and Windows keeps the others for devices.
  const bool is_port = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                       name[3] >= '0' && name[3] <= '9';
  const bool is_device =
      is_port || name == "con" || name == "prn" || name == "aux" || name == "nul";
  return is_device || name == "game" ? "play-" + name : name;
}

std::array<std::uint16_t, 4> GameInfo::version_numbers() const {
  std::array<std::uint16_t, 4> numbers{};
  std::size_t part = 0;
  for (std::size_t i = version.find_first_of("0123456789"); i < version.size(); ++i) {
    const char c = version[i];
    if (c >= '0' && c <= '9') {
      numbers[part] = static_cast<std::uint16_t>(std::min(numbers[part] * 10 + (c - '0'), 0xFFFF));
    } else if (c != '.' || ++part == numbers.size()) {
      break;
    }
  }
  return numbers;
}

void GameInfo::apply_to(Window& window) const {
  window.set_title(title);
  if (icon) window.set_icon(*icon);
}

}  // namespace gmr
