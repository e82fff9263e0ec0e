#include "backends/gl/texture_backups.hpp"

#include <algorithm>
#include <utility>

#include "backends/gl/gl_context.hpp"

namespace gmr {
namespace {

// A canvas must rest for these frames, and one more for each so many pixels.
constexpr int least_rest = 30;
constexpr int pixels_for_a_frame = 8192;

std::size_t bytes_of(Size size) { return std::size_t{4} * size.width * size.height; }

}  // namespace

TextureBackups::Backup* TextureBackups::find(TextureId id) {
  const auto found = backups_.find(id);
  return found != backups_.end() ? &found->second : nullptr;
}

void TextureBackups::add(TextureId id, Size size, const std::uint8_t* pixels) {
  if (!context_can_be_lost) return;
  Backup& backup = backups_[id];
  backup.size = size;
  if (pixels != nullptr) backup.pixels.assign(pixels, pixels + bytes_of(size));
}

void TextureBackups::update(TextureId id, int x, int y, Size size, const std::uint8_t* pixels) {
  Backup* backup = find(id);
  if (backup == nullptr) return;
  if (backup->source) backup->pixels = std::exchange(backup->source, nullptr)().pixels;
  backup->pixels.resize(bytes_of(backup->size));
  const std::size_t row = bytes_of({size.width, 1});
  for (int line = 0; line < size.height; ++line, pixels += row) {
    const std::size_t start = bytes_of({backup->size.width, y + line}) + bytes_of({x, 1});
    std::copy_n(pixels, row, backup->pixels.data() + start);
  }
}

void TextureBackups::set_source(TextureId id, std::function<Image()> source) {
  if (Backup* backup = find(id)) *backup = {backup->size, {}, std::move(source)};
}

void TextureBackups::note_painted(TextureId id, TextureId from) {
  Backup* backup = find(id);
  if (backup == nullptr) return;
  if (Backup* before = find(from); before != nullptr && before != backup) {
    *backup = std::exchange(*before, {before->size});
  }
  backup->frames_until_copy =
      least_rest + backup->size.width * backup->size.height / pixels_for_a_frame;
}

void TextureBackups::copy(TextureId id, Backup& backup, Reader read) {
  Image image = read(id, backup.size);
  if (is_context_lost()) return;  // nothing was read
  backup.pixels = std::move(image.pixels);
  backup.frames_until_copy = 0;
}

void TextureBackups::copy_a_settled_canvas(Reader read) {
  bool has_read = false;
  for (auto& [id, backup] : backups_) {
    if (backup.frames_until_copy > 1) {
      --backup.frames_until_copy;
    } else if (backup.frames_until_copy == 1 && !std::exchange(has_read, true)) {
      copy(id, backup, read);
    }
  }
}

void TextureBackups::copy_all_canvases(Reader read) {
  for (auto& [id, backup] : backups_) {
    if (backup.frames_until_copy > 0) copy(id, backup, read);
  }
}

std::vector<std::uint8_t> TextureBackups::restore(TextureId id) {
  Backup* backup = find(id);
  if (backup == nullptr) return {};
  backup->frames_until_copy = 0;
  return backup->source ? backup->source().pixels : backup->pixels;
}

}  // namespace gmr
