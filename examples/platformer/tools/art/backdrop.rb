# The sky, and the hills that pass behind the level. Each repeats from side to side.

WIDTH = 384
SKY = [0x1b1a48, 0x262058, 0x352868, 0x4a3076, 0x663a82, 0x884888, 0xb05a88, 0xd87484, 0xf59a84,
       0xffc294].freeze
DITHER = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]].freeze

# A band of `colors` for a share from 0 to 1, with a dithered seam to the next.
def banded(colors, share, x, y)
  place = share * (colors.size - 1)
  step = place % 1 * 2 - 1 > DITHER[y % 4][x % 4] / 16.0 ? 1 : 0
  colors[(place.floor + step).clamp(0, colors.size - 1)]
end

def ridge(canvas, colors, lit, &crest)
  canvas.paint do |x, y|
    depth = y - crest.call(x)
    next if depth < 0

    depth < 1.5 && crest.call(x + 1) > crest.call(x) ? lit : banded(colors, depth / 70.0, x, y)
  end
end

def pine(canvas, x, foot, height, color)
  [-WIDTH, 0, WIDTH].each do |shift|
    (height + 30).times do |row|
      half = row > height ? 1 : row * 0.15 + row % 7 * (0.25 + row * 0.006)
      (-half.round..half.round).each { |dx| canvas.dot(x + shift + dx, foot - height + row, color) }
    end
  end
end

def forest(height, count, sizes, colors)
  crest = ->(x) { sizes.end + 4 + wave(x, WIDTH, 2, count) * 16 + wave(x, WIDTH, 5) * 6 }
  canvas = Canvas.new(WIDTH, height)
  count.times do
    x = rand(WIDTH)
    pine(canvas, x, crest.call(x).round + 7, rand(sizes), colors.first)
  end
  ridge(canvas, colors, colors.first, &crest)
end

sky = Canvas.new(WIDTH, 240).paint { |x, y| banded(SKY, y / 150.0, x, y) }
110.times { sky.dot(rand(WIDTH), (rand**1.6 * 95).to_i, 0xfff4e0, rand(0.25..1.0)) }
7.times do
  sky.stamp([".s.", "sSs", ".s."], { "s" => 0x8f80c0, "S" => 0xffffff }, rand(380), rand(60))
end
save :sky, sky

moon = Canvas.new(96, 96)
[46, 36, 28].each do |radius|
  moon.fill(Shape.circle(48, 48, radius), 0xffe0d0, alpha: 0.06, blur: 0)
end
moon.solid(Shape.circle(48, 48, 21), 0xf2d4c4)
moon.solid(Shape.circle(48, 48, 21) & Shape.circle(45, 45, 21), 0xfff4dc)
[[41, 41, 4], [55, 52, 5], [44, 57, 2.5], [54, 37, 2]].each do |crater|
  moon.solid(Shape.circle(*crater), 0xf2dcc8)
end
save :moon, moon

mountains = Canvas.new(WIDTH, 170)
peaks = ->(x, count, shift) { ((x + shift) * count.fdiv(WIDTH) % 1 - 0.5).abs * 2 }
ridge(mountains, [0x96528c, 0xa85c8c, 0xc06c8c], 0xe8969c) do |x|
  peaks.call(x, 3, 20) * 34 + peaks.call(x, 7, 0) * 12 + peaks.call(x, 23, 9) * 3
end
ridge(mountains, [0x704482, 0x804c86, 0x94568a], 0xb86c94) do |x|
  26 + peaks.call(x, 2, 70) * 26 + peaks.call(x, 9, 30) * 10 + peaks.call(x, 31, 0) * 2
end
save :mountains, mountains
save :far_forest, forest(140, 90, 12..30, [0x503876, 0x5a3e7c, 0x684684])
save :near_forest, forest(170, 26, 30..68, [0x352c60, 0x3a3066, 0x42366e])
