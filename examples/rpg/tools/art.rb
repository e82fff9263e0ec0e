# Paints the images of Emberwick: ruby tools/art.rb
require_relative "../../tools/canvas"

INK = 0x1d1528
# Each ramp runs from shade to highlight.
LEAF = [0x1c4a45, 0x2a6b48, 0x429150, 0x74b85c].freeze
STONE = [0x3d3a55, 0x5c5a76, 0x84829b, 0xb0aebf].freeze
WOOD = [0x43282c, 0x6b4033, 0x94603f, 0xbd8a55].freeze
FLAME = [0xb8352f, 0xf0742c, 0xffbe45, 0xfff3b8].freeze

# Hard-edged painting.
class Canvas
  def flat(shape, color = nil, alpha: 1, &block)
    fill(shape, color, alpha: alpha, blur: 0, &block)
  end

  def box(x, y, w, h, color = nil, &block)
    flat(Shape.box(x, y, w, h), color, &block)
  end

  # A rounded thing that is lit from the top left.
  def lump(shape, ramp, depth = 2, edge: INK)
    flat(shape.grow(1), edge) if edge
    flat(shape) do |x, y|
      within = ->(by) { shape.distance(x + 0.5 + by * 0.6, y + 0.5 + by) < 0 }
      next ramp[0] unless within.call(depth * 0.5)
      next ramp[1] unless within.call(depth * 1.4)

      within.call(-depth * 0.7) ? ramp[2] : ramp[3]
    end
  end

  def outlined(rows, palette, left, top)
    ink = palette.transform_values { INK }
    [[1, 0], [-1, 0], [0, 1], [0, -1]].each { |dx, dy| stamp(rows, ink, left + dx, top + dy) }
    stamp(rows, palette, left, top)
  end

  def shadow(across, down = 3)
    flat(Shape.ellipse(width / 2.0, height - down - 0.5, across, down), INK, alpha: 0.35)
  end
end

# A number from 0 to 1 that is always the same for the same arguments.
def speckle(x, y, seed = 0)
  (Math.sin(x * 12.9898 + y * 78.233 + seed * 37.719) * 43_758.5453) % 1
end

def save(name, canvas)
  canvas.save("#{__dir__}/../game/assets/images/#{name}.png")
end

def paint(name, width, height, &block)
  save(name, Canvas.new(width, height, &block))
end

%w[tiles props people items].each { |part| require_relative "art/#{part}" }
