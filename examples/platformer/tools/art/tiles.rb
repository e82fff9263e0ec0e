# The tileset, in the order of TILES.

SOIL = 0x231b36
PEBBLES = [[2, 1], [9, 2], [14, 6], [5, 7], [10, 10], [2, 12], [14, 14], [7, 14]].freeze
FRINGE = [4, 5, 6, 5, 4, 4, 5, 7, 6, 5, 4, 5, 6, 6, 5, 4].freeze

# Pebbles that repeat from tile to tile, and darken with their distance from the open air.
def earth(x, y, &buried)
  near = PEBBLES.map do |px, py|
    [px + ((x - px) / 16.0).round * 16, py + ((y - py) / 16.0).round * 16]
  end
  (gap, px, py), (next_gap,) = near.map { |at| [Math.hypot(x - at[0], y - at[1]), *at] }.min(2)
  shade = [buried.call(px, py) / 4, 0].max
  return SOIL if next_gap - gap < 1 || shade > 3

  STONE[[y < py - 1 ? shade : shade + 1, 3].min]
end

# `surface` gives the height of the grass above each column of pixels, if there is any.
def ground(canvas, left: false, right: false, &surface)
  side = ->(x) { [left ? x : 99, right ? 15 - x : 99].min }
  canvas.paint do |x, y|
    depth = surface ? y - surface.call(x) : 99
    next if depth < 0 || depth + side.call(x) < 1
    next GRASS[[0, 1, 1, 2, 2, 2, 2][depth]] if depth < FRINGE[x] - 1
    next GRASS[3] if depth < FRINGE[x]
    next INK if depth == FRINGE[x] || side.call(x) == 0

    earth(x, y) { |px, py| [side.call(px), surface ? py - surface.call(px) - 4 : 99].min }
  end
end

def plank(canvas, from, to)
  canvas.solid(Shape.box(from, 0, to - from, 6, 1.5)) { |_, y| WOOD[[0, 1, 1, 1, 2, 3][y]] }
  canvas.stamp(["d..d"], { "d" => WOOD[3] }, 6, 2)
  4.times { |y| canvas.dot(15, y + 1, WOOD[2]) } if to > 16
end

def brass(canvas, &inside)
  canvas.paint do |x, y|
    next unless inside.call(x, y)
    next BRASS[3] unless inside.call(x + 1, y) && inside.call(x, y + 1)
    next BRASS[0] unless inside.call(x - 1, y) && inside.call(x, y - 1)

    [3, 12].include?(x) && [3, 12].include?(y) || x == 14 || y == 14 ? BRASS[2] : BRASS[1]
  end
end

def water(canvas, frame)
  canvas.paint do |x, y|
    depth = y - 3 - (wave(x + frame * 2, 16, 1) * 2).round
    next if depth < 0

    [0xc8f4ff, 0x6cc0e8, 0x4890d0,
     0x4890d0][depth] || banded([0x3870b8, 0x2c5098], depth / 11.0, x, y)
  end
end

PAINTS = { "g" => GRASS[1], "G" => GRASS[0], "d" => GRASS[2], "D" => GRASS[3], "p" => 0xff8cb0,
           "y" => 0xffe88c, "b" => 0x7ce8f0, "B" => 0x3ca8d0, "w" => 0xf0e0e8, "s" => STONE[0],
           "S" => STONE[1], "l" => WOOD[0], "o" => WOOD[1], "O" => WOOD[2], "k" => WOOD[3] }.freeze
PLANTS = [%w[..G..... G.g...G. g.g.G.g. .gd.gdg.],
          %w[.....G.... .G...g.... .g..gd..G. .dg.gd.g.. ..ddddgd..],
          %w[.p..... pyp.... .p...y. .d..ywy .dg..y. gd...d. .d..gd.],
          %w[..bbbb..... .bwbbbb.... bbbbbwbb... BBBBBBBB.b. ...ww...bwb ...ww...BBB ...ww....w.],
          %w[...sss.... ..sssSS... .ssSSSS.s. .SSSSSSsSS],
          %w[G.......G. .g..G..g.. .gd.g.dg.. ..d.g.d..G g.ddgdd.g. .dDdddDd..],
          %w[....gGG..... ..ggGGggg... .gggggdggGg. .gdggdddggdg dddpdddddpdd DddDDddDDddD],
          %w[G...G g.G.g d.g.d]].freeze
SIGN = %w[.llllllllll... looooooowool.. loooooooowool. lowwwwwwwwwool loooooooowooO. looooooowooO..
          .OOOOOOOOOO...].freeze

def tile(canvas, kind, number)
  case kind
  when "ground"
    ground(canvas, left: number & 2 > 0, right: number & 4 > 0, &(proc { 0 } if number.odd?))
  when "rise" then ground(canvas) { |x| 15 - x }
  when "under_rise" then ground(canvas) { |x| -1 - x }
  when "fall" then ground(canvas) { |x| x }
  when "under_fall" then ground(canvas) { |x| x - 16 }
  when "buried"
    ground(canvas)
    3.times { canvas.solid(Shape.ellipse(rand(3..12), rand(3..12), rand(1.5..3.0), 1.5), STONE[3]) }
  when "brass" then brass(canvas) { |x, y| x.between?(0, 15) && y.between?(0, 15) }
  when "brass_slope" then brass(canvas) { |x, y| x < 16 && y < 16 && x + y >= 15 }
  when "plank_left" then plank(canvas, 0, 20)
  when "plank" then plank(canvas, -4, 20)
  when "plank_right" then plank(canvas, -4, 16)
  when "spikes"
    spikes = Canvas.new(16, 16)
    [[3, 7], [8, 4], [13, 7]].each do |tip, top|
      spike = Shape.polygon([[tip - 2.6, 16], [tip, top], [tip + 2.6, 16]])
      spikes.solid(spike) do |x, y|
        if y < top + 5
          0xff6c7c
        else
          [0xf4f0ff, 0xa8a0d0][x < tip ? 0 : 1]
        end
      end
    end
    canvas.draw(spikes.outlined, 0, 0)
  when "sign" then canvas.stamp(%w[kk] + %w[oO] * 5, PAINTS, 6, 10).stamp(SIGN, PAINTS, 1, 3)
  when "deep_water" then canvas.paint { 0x2c5098 }
  when "vine"
    (12 + number * 4).times do |y|
      canvas.stamp([y % 4 == 1 ? "gd" : ".D"], PAINTS, 6 + y / 5 % 2, y)
    end
  when "water" then water(canvas, number)
  when "plant" then canvas.stamp(PLANTS[number], PAINTS, 3, 16 - PLANTS[number].size)
  end
end

tiles = Canvas.sheet(TILES.size, 16, 16, columns: 8) do |canvas, index|
  tile(canvas, TILES[index][/\D+/], TILES[index][/\d+/].to_i)
end
save :tiles, tiles

LEAVES = [0x58c090, 0x389484, 0x276c74, 0x1f4c60].freeze

trees = Canvas.sheet(2, 80, 96) do |canvas, index|
  top = 26 + index * 14
  trunk = Shape.polygon([[32, 96], [36, 88], [37, top], [43, top], [44, 88], [49, 96]]) |
          Shape.line([[40, top + 36], [54, top + 18]],
                     3) | Shape.line([[40, top + 30], [26, top + 14]], 3)
  canvas.solid(trunk) { |x, y| (x + y / 9) % 4 == 0 || x < 39 ? 0x3c2840 : 0x5c3c4c }
  [[22, 12, 14], [58, 13, 14], [40, 8, 16], [28, -3, 14], [52, -3, 14],
   [40, -11, 13]].each do |x, y, r|
    LEAVES.reverse.each_with_index do |color, i|
      clump = Shape.circle(x + i * 1.2, top + y - i * 2.2, r - i * 2.4).wobble(1.6, 7)
      canvas.solid(clump, color)
    end
  end
end
save :trees, trees
