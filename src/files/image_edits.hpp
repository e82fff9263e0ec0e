#pragma once

#include "base/color.hpp"
#include "files/image.hpp"

// Work on an image's pixels. It is all in whole numbers, so every platform gets the same.
namespace gmr {

// Throws if the size is over a limit, or has no pixels.
Image filled_image(int width, int height, Color color);

// The pixel must be inside the image.
Color pixel_at(const Image& image, int x, int y);
void set_pixel(Image& image, int x, int y, Color color);

// Each new pixel is the average of the area that it covers, weighted by alpha. A whole-number
// enlargement therefore keeps hard pixels.
Image resized(const Image& image, int width, int height);
// Throws unless the rect is inside the image.
Image cropped(const Image& image, int x, int y, int width, int height);
// Sets upright an image that has one of EXIF's eight orientations.
Image oriented(Image image, int orientation);

// Says whether `unpremultiply` would give every pixel back.
bool premultiply(Image& image);
void unpremultiply(Image& image);

}  // namespace gmr
