#pragma once

#include <map>
#include <vector>

#include "base/function_ref.hpp"
#include "modules/graphics/texture_sources.hpp"

namespace gmr {

// What each texture gets back after a lost context. Where that cannot happen, it keeps nothing.
class TextureBackups final : public TextureSources {
 public:
  using Reader = FunctionRef<Image(TextureId, Size)>;

  // These follow the TextureStore's calls.
  void add(TextureId id, Size size, const std::uint8_t* pixels);
  void update(TextureId id, int x, int y, Size size, const std::uint8_t* pixels);
  void remove(TextureId id) { backups_.erase(id); }
  void set_source(TextureId id, std::function<Image()> source) override;

  // A canvas has been drawn on. It may have moved to `id` from another texture.
  void note_painted(TextureId id, TextureId from);
  // Call once a frame. Reading makes the GPU wait, so it reads at most one canvas, and only one
  // that has been left alone for a time that grows with its size.
  void copy_a_settled_canvas(Reader read);
  void copy_all_canvases(Reader read);

  // The pixels to give the texture again, or none for a clear one.
  std::vector<std::uint8_t> restore(TextureId id);

 private:
  struct Backup {
    Size size;
    std::vector<std::uint8_t> pixels;
    std::function<Image()> source;
    int frames_until_copy = 0;  // 0 if the GPU has nothing newer
  };

  Backup* find(TextureId id);
  static void copy(TextureId id, Backup& backup, Reader read);

  std::map<TextureId, Backup> backups_;
};

}  // namespace gmr
