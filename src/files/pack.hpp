#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gmr {

// Where a file's bytes lie in a file on the disk.
struct Extent {
  std::string file;
  std::int64_t start = 0;
  std::int64_t size = 0;
};

// So that every place in a pack fits the `long` that fseek takes.
constexpr std::int64_t max_pack_size = (std::int64_t{2} << 30) - 1;

// Makes `Files` take this zip archive for a read-only folder, as in "game/assets.zip/hero.png", for
// as long as the program runs. Throws if it is missing or damaged.
void mount_pack(const std::string& archive);

class Pack;

// A path that leads into a mounted pack, whether or not anything is there. For the main thread.
class PackedPath {
 public:
  // Nothing for any other path.
  static std::optional<PackedPath> of(std::string_view path);

  bool is_file() const;
  bool is_folder() const;
  // Sorted. Only a folder has any.
  std::vector<std::string> names() const;

  // These two are for a file, and throw if the pack is damaged.
  std::string read() const;
  // Nothing if it is compressed. What is read this way is not compared with its checksum.
  std::optional<Extent> extent() const;

 private:
  PackedPath(Pack& pack, std::string_view inside) : pack_(&pack), inside_(inside) {}

  Pack* pack_;
  std::string inside_;
};

// For a reader that streams the file at a place that `Files::locate` gave, packed or not. Nothing
// if it can only be read whole.
std::optional<Extent> extent_of(const std::string& place);

}  // namespace gmr
