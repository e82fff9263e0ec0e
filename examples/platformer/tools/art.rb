# Paints every image of the game: ruby examples/platformer/tools/art.rb

require "json"
require_relative "../../tools/canvas"
require_relative "tile_names"

IMAGES = File.join(__dir__, "../game/assets/images")
INK = 0x1a1228
GRASS = [0xc4f59a, 0x6fd88a, 0x3aa882, 0x226f70].freeze
STONE = [0x8a6478, 0x664a66, 0x463554, 0x322744].freeze
WOOD = [0xe8b078, 0xb87a54, 0x7c4c48, 0x4c3040].freeze
BRASS = [0xffe2a0, 0xe0a458, 0xa86c48, 0x6a4244].freeze

def save(name, canvas)
  canvas.save(File.join(IMAGES, "#{name}.png"))
end

# Pixel art wants hard edges, and often one decision for each pixel.
class Canvas
  def solid(shape, color = nil, &block)
    fill(shape, color, blur: 0, &block)
  end

  # The block gives each pixel's colour, or nil.
  def paint
    height.times { |y| width.times { |x| (color = yield(x, y)) && dot(x, y, color) } }
    self
  end

  def outlined
    edge = Canvas.new(width, height).paint do |x, y|
      INK if [[1, 0], [-1, 0], [0, 1], [0, -1]].any? { |dx, dy| painted?(x + dx, y + dy) }
    end
    edge.draw(self, 0, 0)
  end

  def painted?(x, y)
    x.between?(0, width - 1) && y.between?(0, height - 1) && @pixels[y * width + x] != 0
  end
end

# From 0 to 1 and back, `times` times as `x` goes round `period`, so that pictures tile.
def wave(x, period, times, phase = 0)
  0.5 + Math.sin(2 * Math::PI * x * times / period + phase) / 2
end

srand(11)
require_relative "art/backdrop"
require_relative "art/tiles"
require_relative "art/creatures"
require_relative "art/props"
