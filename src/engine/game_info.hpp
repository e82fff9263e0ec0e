#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "engine/project.hpp"
#include "files/image.hpp"

namespace gmr {

class Window;

// What game/game.json says of a game. The file and each of its keys are optional.
struct GameInfo {
  // Throws an error that names the file and the key at fault.
  static GameInfo read(const Project& project);

  // For a caller that needs no more. A game.json that cannot be read is not strict.
  static bool is_strict(const Project& project);

  // The game.json of an export, which has its icon, if any, in `icon_file`.
  std::string to_json() const;
  static constexpr const char* icon_file = "icon.png";
  // In game/, in place of assets/.
  static constexpr const char* pack_file = "assets.zip";

  // The title as a file name that every system allows.
  std::string name() const;
  // The first run of numbers in the version: "v1.2-beta3" gives 1, 2, 0 and 0.
  std::array<std::uint16_t, 4> version_numbers() const;
  void apply_to(Window& window) const;

  std::string title;
  // Names the game's saves in places that games share. Empty if it has none.
  std::string id;
  std::string version;
  std::optional<Image> icon;
  // See EngineDef.
  bool strict = false;
  // These two are for desktop exports. The assets are in `pack_file`.
  bool pack = false;
  // The saves are in the user's own folder, even where game/data could be written.
  bool saves_with_user = false;
};

}  // namespace gmr
