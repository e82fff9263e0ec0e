#include "files/image_edits.hpp"
#include "modules/graphics/bind/graphics.hpp"
#include "modules/graphics/bind/texture_cache.hpp"
#include "modules/graphics/effects/canvas.hpp"
#include "modules/graphics/pixel_reader.hpp"
#include "modules/storage/bind/roots.hpp"
#include "script/binder.hpp"

namespace gmr::ruby {

struct ImageLoadOptions {
  Root root = Root::assets;
};

template <>
struct Keywords<ImageLoadOptions> {
  static constexpr std::array list{keyword<&ImageLoadOptions::root>("root")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

// A game's Image.
struct ImageObject final : Managed {
  explicit ImageObject(Image pixels) : image(std::move(pixels)) {}
  std::size_t weight() const override { return image.pixels.size(); }

  Image image;
};

std::unique_ptr<ImageObject> create_image(int width, int height, std::optional<Color> color) {
  return std::make_unique<ImageObject>(filled_image(width, height, color.value_or(transparent)));
}

std::unique_ptr<ImageObject> copy_image(const ImageObject& original) {
  return std::make_unique<ImageObject>(original.image);
}

ImageObject& load_image(Vm& vm, Files& files, std::string_view path, ImageLoadOptions options) {
  return vm.make<ImageObject>(decode_image(files.read(options.root, path), path));
}

void save(const ImageObject& self, Files& files, TextureCache& textures, std::string_view path) {
  files.write(Root::data, path, encode_png(self.image));
  textures.reload(Files::normalize(path), Root::data);
}

int width(const ImageObject& self) { return self.image.width; }
int height(const ImageObject& self) { return self.image.height; }

void check_inside(const Image& image, int x, int y) {
  if (x >= 0 && y >= 0 && x < image.width && y < image.height) return;
  fail(Fault::argument, x, ", ", y, " is outside the ", image.width, "x", image.height, " image");
}

Color get_pixel(const ImageObject& self, int x, int y) {
  check_inside(self.image, x, y);
  return pixel_at(self.image, x, y);
}

void set_pixel(ImageObject& self, int x, int y, Color color) {
  check_inside(self.image, x, y);
  set_pixel(self.image, x, y, color);
}

void fill(ImageObject& self, Color color) {
  for (int y = 0; y < self.image.height; ++y) {
    for (int x = 0; x < self.image.width; ++x) set_pixel(self.image, x, y, color);
  }
}

ImageObject& resize(const ImageObject& self, Vm& vm, int w, int h) {
  return vm.make<ImageObject>(resized(self.image, w, h));
}

ImageObject& crop(const ImageObject& self, Vm& vm, int x, int y, int w, int h) {
  return vm.make<ImageObject>(cropped(self.image, x, y, w, h));
}

bool equals(const ImageObject& self, mrb_value value) {
  const ImageObject* other = native<ImageObject>(value);
  return other != nullptr && other->image.width == self.image.width &&
         other->image.pixels == self.image.pixels;
}

Texture& load_texture(TextureCache& textures, std::string_view path, ImageLoadOptions options) {
  return textures.load(path, options.root);
}

Texture& from_image(TextureCache& textures, const ImageObject& source) {
  return textures.from_image(source.image);
}

ImageObject& to_image(const Texture& texture, Vm& vm, TextureCache& textures) {
  return vm.make<ImageObject>(textures.to_image(texture));
}

void update(Texture& texture, TextureCache& textures, const ImageObject& source) {
  const Image& image = source.image;
  if (dynamic_cast<Canvas*>(&texture) != nullptr &&
      texture.size() != Size{image.width, image.height}) {
    fail(Fault::argument, "a canvas keeps its size of ", texture.width(), "x", texture.height(),
         ", and the image is ", image.width, "x", image.height);
  }
  textures.replace(texture, image);
}

// It has the size that a game knows, whatever the display's density.
ImageObject& capture(Vm& vm, PixelReader& reader, Screen& screen) {
  const auto [w, h] = screen.size();
  std::optional<Image> frame = reader.read_last_frame();
  if (!frame) return vm.make<ImageObject>(filled_image(w, h, black));
  const bool fits = frame->width == w && frame->height == h;
  return vm.make<ImageObject>(fits ? std::move(*frame) : resized(*frame, w, h));
}

}  // namespace

void bind_images(Vm& vm) {
  vm.service<PixelReader>().forget_last_frame();
  Class<ImageObject>(vm, "Image")
      .constructor<&create_image>()
      .copier<&copy_image>()
      .class_method<&load_image>("load")
      .method<&save>("save")
      .method<&width>("width")
      .method<&height>("height")
      .method<&get_pixel, Points::spread>("[]")
      .method<&set_pixel, Points::spread>("[]=")
      .method<&fill>("fill")
      .method<&resize>("resize")
      .method<&crop, Points::spread>("crop")
      .method<&equals>("==");
  Module(vm, "Texture")
      .function<&load_texture>("load")
      .function<&from_image>("from_image")
      .raw_method("to_image", &method_thunk<Texture, &to_image>)
      .raw_method("__update", &method_thunk<Texture, &update>)
      .raw_method("__has_path?", &method_thunk<Texture, &Texture::has_path>);
  Module(vm, "Graphics").function<&capture>("capture");
}

}  // namespace gmr::bindings
