# The sheets of the ground, and of the three terrains that Tilemap#autotile lays.
AROUND = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]].freeze
# The 47 sets of neighbours in which a corner comes only with both of its sides.
BLOBS = (0..255).select do |mask|
  [1, 3, 5, 7].all? { |corner| mask[corner] == 0 || mask[corner - 1] + mask[(corner + 1) % 8] == 2 }
end.freeze

# How far a pixel lies inside its terrain, whose outer corners are rounded.
def depth_in(mask, x, y, round)
  gaps = AROUND.each_with_index.filter_map do |(dx, dy), bit|
    Shape.box(dx * 16, dy * 16, 16, 16).distance(x + 0.5, y + 0.5) if mask[bit] == 0
  end
  round - Math.sqrt(gaps.max(8).min(2).sum { |gap| [round - gap, 0].max**2 })
end

def terrain(name)
  sheet = Canvas.sheet(BLOBS.size, 16, 16, columns: 8) do |c, index|
    256.times do |i|
      color, alpha = yield(BLOBS[index], i % 16, i / 16)
      c.dot(i % 16, i / 16, color, alpha || 1) if color
    end
  end
  save name, sheet
end

def cobble(x, y)
  x = (x + y / 4 % 2 * 4) % 16
  return 0x8f7660 if y % 4 == 3 || x % 8 == 7 || (x % 8 == 0 && y % 4 == 0)

  stone = [0xab9072, 0xb59a78, 0xa38a72][(speckle(x / 8, y / 4, 3) * 3).floor]
  y % 4 == 0 ? Canvas.mix(stone, 0xffeecc, 0.15) : stone
end

terrain "road" do |mask, x, y|
  depth = depth_in(mask, x, y, 9) - speckle(x / 2, y / 2) * 2
  if depth > 3.5 then cobble(x, y)
  elsif depth > 1 then speckle(x, y, 1) > 0.85 ? 0xa38a68 : 0x8f7654
  elsif depth > 0 then 0x3f7046
  end
end

terrain "water" do |mask, x, y|
  depth = depth_in(mask, x, y, 10) - speckle(x / 3, y / 3) * 0.8
  next if depth < 0
  next 0x2f5f43 if depth < 1
  next 0x6b5540 if depth < 2 || (y < 8 && depth_in(mask, x, y - 2, 10) < 2)
  next 0x9fdbe0 if depth < 3.2

  ripple = speckle((x + y * 3) % 16 / 4, y, 4) > 0.93
  ripple || depth < 5.5 ? 0x4fa3c7 : 0x3579b0
end

terrain "rock" do |mask, x, y|
  depth = depth_in(mask, x, y, 5) - speckle(x / 3, y / 3) * 0.7
  next [INK, 0.3] if depth < 0 && y > 8
  next if depth < 0
  next INK if depth < 1

  lip = 3 + (speckle(x / 3, 0, 2) * 2).floor
  if mask[4] == 0 && y > lip
    column = (x + y / 5 * 3) % 16
    next STONE[0] if column % 6 == 0 || y % 5 == 4

    Canvas.mix(STONE[speckle(column / 6, y / 5) > 0.5 ? 2 : 1], STONE[0], (y - lip) / 16.0)
  elsif depth < 2.2 || (mask[4] == 0 && y == lip) then STONE[2]
  elsif depth < 4 then STONE[1]
  else
    speckle(x / 2, y / 2, 5) > 0.85 ? 0x484562 : STONE[0]
  end
end

# A row of grass, whose last three are in flower, and a row of the cave's floor.
ground = Canvas.sheet(16, 16, 16, columns: 8) do |c, index|
  dark, base, light = index < 8 ? [0x468049, 0x4f8f4e, 0x66a857] : [0x6a5c5e, 0x796b69, 0x908179]
  c.box(0, 0, 16, 16) { |x, y| speckle(x / 2, y, index) > 0.9 ? dark : base }
  (index % 8).clamp(0, 3).times do |n|
    x, y = [1, 2].map { |axis| (speckle(index, n, axis) * 12).floor }
    if index.between?(5, 7)
      petal = [0xf6eedc, 0xf29ab2, 0xffd866][index - 5]
      c.stamp(%w[.p. pyp .p. .d.], { "p" => petal, "y" => 0xe8913a, "d" => LEAF[1] }, x, y)
    else
      c.stamp(index < 8 ? %w[l..l l.ld .dd.] : %w[.ll. lll. .ddd], { "l" => light, "d" => dark }, x, y)
    end
  end
end
save "ground", ground
