def on_image(points)
  points.map do |x, y|
    [x - Layout::IMAGE[0], y - Layout::IMAGE[1]].map { |units| units * Layout::PIXELS_PER_UNIT }
  end
end

def cliffs(canvas, rim, depth)
  middle = rim.sum(&:first) / rim.size
  [[1, 0x5d5a7d], [0.72, 0x7b6478], [0.46, 0xa06f66], [0.22, 0xc08a68]].each do |share, color|
    layer = rim.map { |x, y| [x + (middle - x) * 0.09 * share, y + depth * share] }
    rock = Shape.polygon(layer).grow(depth * 0.25)
    canvas.fill(rock.wobble(depth * 0.1, depth * share + 20), color)
  end
end

# A pond, and the stream that falls from it over the edge. Returns its shape.
def water(canvas, land)
  x, y = on_image([Layout::POND]).first
  pond = Shape.line([[x - 58, y - 4], [x + 56, y + 2]], 112).wobble(7, 120) |
         Shape.line([[x, y], [x + 46, y + 84], [x + 52, y + 200]], 56)
  canvas.fill(pond.grow(10) & land, 0xe9d09a).fill(pond & land, 0x2f9fd0)
  canvas.fill(pond.move(0, 7) & pond & land, 0x5ccbea)
  [[-62, -8], [-20, 22], [8, -24], [52, 6], [36, 70], [44, 108]].each do |dx, dy|
    canvas.fill(Shape.line([[x + dx, y + dy], [x + dx + 20, y + dy]], 4), 0xc4f1fb)
  end
  [[-70, 20], [-52, 32], [66, -22]].each do |dx, dy|
    canvas.fill(Shape.ellipse(x + dx, y + dy, 10, 7), 0x359a5e)
  end
  waterfall(canvas, x + 52, y + 146)
  pond
end

def waterfall(canvas, x, y)
  60.times do |i|
    band = Shape.box(x - 28, y + i * 4, 56, 4)
    canvas.fill(band, Canvas.mix(0x7fdcf3, 0xffffff, i / 60.0), alpha: [(60 - i) / 22.0, 1].min)
  end
  14.times do |i|
    streak = Shape.box(x - 25 + i * 19 % 48, y + 8 + i * 12, 4, rand(20..44), 2)
    canvas.fill(streak, 0xffffff, alpha: 0.8)
  end
  canvas.fill(circles(Array.new(6) { |i| [x - 25 + i * 10, y + i % 2 * 3, 7] }), 0xffffff)
end

def scatter(canvas, count, within)
  count.times do
    x = rand(canvas.width)
    y = rand(canvas.height)
    yield x, y if within.distance(x, y) < 0
  end
end

island = Canvas.new(*Layout::IMAGE.last(2).map { |units| units * Layout::PIXELS_PER_UNIT }) do |c|
  rim = on_image(Layout::RIM)
  top = Shape.polygon(rim).grow(36).wobble(7, 150)
  roads = Layout::ROADS.map { |road| Shape.line(on_image(road), 84) }.reduce(:|)
  middle = on_image([[0, 0]]).first
  dirt = (roads | Shape.circle(*middle, 122)).wobble(5, 95)

  cliffs(c, rim, 130)
  c.fill(top.move(0, 11).wobble(4, 34), 0x3f9160).fill(top, 0xa5dd78).fill(top.grow(-7), 0x7cc765)
  scatter(c, 70, top.grow(-95)) do |x, y|
    patch = Shape.ellipse(x, y, rand(50..90), rand(34..60))
    c.fill(patch.wobble(6, 70), [0x87cf69, 0x72bf62].sample)
  end
  c.fill(dirt.grow(6), 0x69b35c).fill(dirt, 0xd9b97e).fill(dirt.grow(-6).move(0, 3), 0xe9d09a)
  scatter(c, 1500, dirt.grow(-12)) do |x, y|
    c.fill(Shape.ellipse(x, y, rand(3..7), rand(2..4)), [0xd9b97e, 0xf5e3b8].sample)
  end

  meadow = top.grow(-26) - dirt.grow(18) - water(c, top).grow(24)
  scatter(c, 620, meadow) do |x, y|
    [-5, 0, 5].each do |lean|
      blade = [[x + lean * 0.6, y], [x + lean * 1.3, y - 9 + lean.abs * 0.6]]
      c.fill(Shape.line(blade, 2.4), 0x57a858)
    end
  end
  scatter(c, 110, meadow.grow(-14)) do |x, y|
    color = [0xffffff, 0xffe27a, 0xffb3c7].sample
    3.times do
      heart = [x + rand(-16..16), y + rand(-12..12)]
      c.fill(circles(Array.new(5) { |i| [*around(*heart, 3.2, i * 72), 2.3] }), color)
      c.fill(Shape.circle(*heart, 1.8), 0xf2a03d)
    end
  end

  c.fill(Shape.circle(*middle, 92).move(0, 5), 0x8c93a8).fill(Shape.circle(*middle, 92), 0xb9c2d0)
  c.fill(Shape.circle(*middle, 72).outline(7), 0xfff3c9)
  star = Array.new(10) { |i| around(*middle, i.even? ? 48 : 21, i * 36 - 90) }
  c.fill(Shape.polygon(star).grow(2), 0xfff3c9)
end
save "island", island

islets = Canvas.sheet(3, 256, 256) do |c, frame|
  rim = Array.new(8) { |i| around(128, 0, rand(70..96) - frame * 12, i * 45) }
  rim = rim.map { |x, y| [x, 80 + y * 0.55] }
  root = Shape.polygon([rim[0], [160, 170], [126, 232 - frame * 24], [92, 165], rim[4]]).grow(9)
  root = root.wobble(5, 45)
  c.fill(root, 0x6f96c6).fill(root & Shape.box(0, 0, 122, 256), 0x82a6d0)
  top = Shape.polygon(rim).grow(14).wobble(3, 60)
  c.fill(top.move(0, 8), 0x5fb0ae).fill(top, 0x8fd3b4)
  (4 - frame).times do
    tree = Shape.circle(rand(80..176), rand(54..94), rand(11..16))
    c.fill(tree.move(2, 4), 0x5fb0ae).fill(tree, 0x74c4ae)
  end
end
save "islets", islets

clouds = Canvas.sheet(3, 384, 192) do |c|
  puffs = Array.new(7) do |i|
    radius = 26 + Math.sin((i + 0.4) * 0.46) * rand(18..40)
    [62 + i * 43, 160 - radius - rand(0..10), radius]
  end
  cloud = circles(puffs) | Shape.box(40, 116, 304, 52, 26)
  sunlit = circles(puffs.map { |x, y, radius| [x - 3, y - 13, radius - 2] })
  c.fill(cloud, 0xd9ecfb).fill(sunlit & cloud, 0xffffff)
end
save "clouds", clouds
