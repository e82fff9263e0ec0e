# Paints every image of the game: ruby examples/tanks/tools/art.rb

require_relative "../../tools/canvas"
require_relative "../game/scripts/layout"

INK = 0x23304a

def save(name, canvas)
  canvas.save(File.join(__dir__, "../game/assets/images/#{name}.png"))
end

def around(x, y, radius, degrees)
  [x + radius * Math.cos(degrees * Math::PI / 180), y + radius * Math.sin(degrees * Math::PI / 180)]
end

# A shape with a dark edge.
def inked(canvas, shape, color, edge = INK)
  canvas.fill(shape.grow(2), edge).fill(shape, color)
end

def circles(list)
  list.map { |x, y, radius| Shape.circle(x, y, radius) }.reduce(:|)
end

srand(7)
require_relative "art/land"
require_relative "art/tanks"
require_relative "art/props"
require_relative "art/effects"
