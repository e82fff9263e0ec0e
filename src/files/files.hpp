#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gmr {

enum class Root : std::uint8_t {
  assets,  // comes with the game, and is only read
  data,    // the player's saves and settings
};

// The one resolver of every path that a script or an asset names. Nothing outside the two roots can
// be reached, and a path that works on one platform works on all: `\` is a separator, and letter
// case must match, but not the way that accents are stored. Every failure is an Error with
// Fault::file.
class Files {
 public:
  // Neither folder need exist. The data folder is made by the first write.
  Files(std::string assets_folder, std::string data_folder);
  virtual ~Files() = default;

  // The one spelling of a path, which serves as a cache key. The root itself is "".
  static std::string normalize(std::string_view path);
  // Resolves a path that is written in `file`, where `..` is allowed while it stays in the root.
  static std::string beside(std::string_view file, std::string_view relative);

  const std::string& folder(Root root) const { return root == Root::assets ? assets_ : data_; }

  // Where on the disk an existing file is. The error for a missing one suggests the nearest name.
  std::string locate(Root root, std::string_view path) const;
  virtual std::string read(Root root, std::string_view path) const;
  // True for folders too.
  virtual bool exists(Root root, std::string_view path) const;
  // The sorted names of the files directly in a folder. A missing folder has none.
  virtual std::vector<std::string> list(Root root, std::string_view path) const;

  // Atomic and flushed.
  virtual void write(Root root, std::string_view path, std::string_view bytes);
  // False if there was no such file.
  virtual bool remove(Root root, std::string_view path);
  // Gives a file another name in a folder that exists.
  virtual void rename(Root root, std::string_view from, std::string_view to);
  // Whether changes are kept in memory, as in a replay, so that the disk must be left alone.
  virtual bool is_sandboxed() const { return false; }

  // Called after each change of the data root.
  void (*on_data_changed)() = nullptr;

 private:
  void changed() const;

  std::string assets_;
  std::string data_;
};

}  // namespace gmr
