# Paints the shooter's images: ruby tools/art.rb
require_relative "../../tools/canvas"

WHITE = 0xffffff
CYAN = 0x4fe3ff
PINK = 0xff4fa3
AMBER = 0xffb13d
VIOLET = 0xa874ff

def paint(name, width, height = width, &block)
  Canvas.new(width, height, &block).save("#{__dir__}/../game/assets/images/#{name}.png")
end

# A polygon from the points of its upper half, which are measured from the canvas's middle.
def mirrored(canvas, *upper)
  points = upper + upper.reverse.map { |x, y| [x, -y] }
  Shape.polygon(points).move(canvas.width / 2, canvas.height / 2)
end

# Metal that is lit from above, with a glowing edge.
def plate(canvas, shape, edge, light: 0x4a4470, dark: 0x14122b)
  _, top, _, bottom = shape.bounds
  canvas.fill(shape.grow(1), edge, alpha: 0.45, blur: 9)
  canvas.fill(shape) { |_, y| Canvas.mix(light, dark, (y - top).fdiv(bottom - top)) }
  canvas.fill(shape.outline(1.5), edge)
end

def lamp(canvas, x, y, radius, color)
  canvas.fill(Shape.circle(x, y, radius * 1.3), color, alpha: 0.6, blur: radius * 2.2)
  canvas.fill(Shape.circle(x, y, radius), color)
  canvas.fill(Shape.circle(x, y, radius * 0.6), WHITE, blur: radius * 0.4)
end

# Smooth noise from 0 to 1, whose opposite edges meet. `x` and `y` go from 0 to 1.
def clouds(seed)
  random = Random.new(seed)
  grids = [3, 6, 12, 24, 48].map { |side| Array.new(side) { Array.new(side) { random.rand } } }
  ->(x, y) { grids.each_with_index.sum { |grid, i| smooth_sample(grid, x, y) / (2 << i) } }
end

def smooth_sample(grid, x, y)
  (column, across), (row, down) = [x, y].map { |share| (share * grid.size).divmod(1) }
  ease = ->(a, b, t) { a + ((b - a) * t * t * (3 - (2 * t))) }
  ends = [row - 1, row].map { |i| ease.call(grid[i][column - 1], grid[i][column], across) }
  ease.call(*ends, down)
end

paint("ship", 72, 60) do |c|
  wings = mirrored(c, [8, -5], [-10, -21], [-23, -23], [-15, -9], [-19, -4])
  hull = mirrored(c, [29, -1], [8, -7], [-14, -7], [-22, -3])
  plate(c, wings, CYAN, light: 0x7fb0ff, dark: 0x24418f)
  plate(c, hull, WHITE, light: WHITE, dark: 0x8aa4d6)
  c.fill(Shape.ellipse(46, 30, 9, 3), 0x10285c)
  lamp(c, 36, 30, 3.5, CYAN)
end

paint("dart", 56) do |c|
  plate(c, mirrored(c, [-21, -1], [4, -17], [20, -19], [9, -6], [14, -2]), PINK)
  lamp(c, 26, 28, 4, PINK)
end

paint("spinner", 88) do |c|
  6.times do |i|
    blade = [[14, -0.5], [36, -0.1], [33, 0.22], [14, 0.4]].map do |reach, turn|
      Complex.polar(reach, (i * Math::PI / 3) + turn).rect
    end
    plate(c, Shape.polygon(blade).move(44, 44), AMBER)
  end
  plate(c, Shape.circle(44, 44, 17), AMBER)
  lamp(c, 44, 44, 7, AMBER)
end

paint("warden", 260, 280) do |c|
  fins = mirrored(c, [10, -40], [-30, -104], [60, -128], [118, -120], [72, -84], [96, -30])
  claws = mirrored(c, [-20, -44], [-118, -48], [-62, -82], [44, -88], [110, -44], [84, -10])
  plate(c, fins, VIOLET)
  plate(c, claws, PINK)
  plate(c, mirrored(c, [-78, -8], [-40, -46], [36, -56], [70, -26]), VIOLET, light: 0x625a96)
  [-1, 1].product([0, 1, 2]) do |side, i|
    lamp(c, 86 + (i * 36), 140 + (side * (65 + (i * 3))), 3.5, PINK)
    vent = [[150 + (i * 18), 140 + (side * 98)], [162 + (i * 18), 140 + (side * 114)]]
    c.fill(Shape.line(vent, 3), VIOLET)
  end
  plate(c, Shape.circle(130, 140, 36), PINK, light: 0x0c0a1c, dark: 0x35204d)
  c.fill(Shape.circle(130, 140, 27).outline(1.5), AMBER, alpha: 0.8)
  lamp(c, 130, 140, 15, PINK)
end

{ pink: PINK, amber: AMBER, violet: VIOLET }.each do |name, color|
  paint("bullet_#{name}", 20) { |c| lamp(c, 10, 10, 4, color) }
end

paint("shot", 48, 16) do |c|
  c.fill(Shape.ellipse(24, 8, 17, 4), CYAN, alpha: 0.9, blur: 6)
  c.fill(Shape.ellipse(27, 8, 13, 1.5), WHITE)
end

paint("glow", 64) { |c| c.fill(Shape.circle(32, 32, 10), WHITE, blur: 44) }
paint("spark", 32, 8) { |c| c.fill(Shape.ellipse(16, 4, 13, 2), WHITE, blur: 3) }
paint("ring", 128) { |c| c.fill(Shape.circle(64, 64, 58).outline(2), WHITE, blur: 5) }

paint("panel", 32) do |c|
  frame = Shape.polygon([[10, 2], [30, 2], [30, 22], [22, 30], [2, 30], [2, 10]])
  c.fill(frame, 0x090b22, alpha: 0.82).fill(frame.outline(1.2), CYAN, alpha: 0.7)
end

paint("nebula", 384, 216) do |c|
  density = clouds(4)
  hue = clouds(9)
  c.fill(Shape.box(-2, -2, 388, 220)) do |x, y|
    gas = Canvas.mix(0x0f4470, 0x571a6b, (hue.call(x / 384.0, y / 216.0) - 0.35) * 3.5)
    Canvas.mix(0x050514, gas, (density.call(x / 384.0, y / 216.0) - 0.3) * 2.1)
  end
end

paint("stars", 512) do |c|
  random = Random.new(2)
  130.times do
    star = Shape.circle(random.rand(4..508), random.rand(4..508), random.rand(0.5..1.2))
    c.fill(star, Canvas.mix(0x9cc4ff, 0xffe9d0, random.rand), alpha: random.rand(0.3..1), blur: 1.6)
  end
end

paint("planet", 560) do |c|
  weather = clouds(6)
  globe = Shape.circle(280, 280, 250)
  c.fill(globe.move(-3, -4), 0x3f9dff, alpha: 0.55, blur: 36)
  c.fill(globe) do |x, y|
    band = Math.sin(((y + (x * 0.3)) / 17) + (weather.call(x / 560.0, y / 560.0) * 13))
    ground = Canvas.mix(0x1b3f86, 0x2d6fa8, (band + 1) / 2)
    lit = Canvas.mix(ground, 0x8fd8ff, (Math.hypot(x - 280, y - 280) / 250)**14)
    Canvas.mix(lit, 0x060818, (Math.hypot(x - 130, y - 50) - 60) / 270)
  end
end
