tree = Canvas.new(160, 160) do |c|
  crown = lambda do |x, y, radius, count|
    leaves = Array.new(count) { |i| [*around(x, y, radius, i * 360.0 / count + 9), radius * 0.46] }
    circles(leaves << [x, y, radius])
  end
  inked(c, crown.call(80, 80, 48, 9), 0x25795a, 0x1b5a4d)
  c.fill(crown.call(76, 74, 39, 8), 0x359a5e).fill(crown.call(71, 67, 24, 7), 0x52b566)
  [[62, 58, 7], [76, 53, 4], [98, 92, 4], [54, 92, 3], [104, 66, 3]].each do |leaf|
    c.fill(Shape.circle(*leaf), 0x83d176)
  end
end
save "tree", tree

rock = Canvas.new(112, 112) do |c|
  corners = [42, 38, 44, 40, 43, 37, 42].each_with_index.map { |r, i| around(56, 56, r, i * 51.4) }
  inked(c, Shape.polygon(corners).grow(4), 0x7c86a2, 0x4a5370)
  top = corners.map { |x, y| [x * 0.66 + 14, y * 0.66 + 11] }
  c.fill(Shape.polygon([corners[3], corners[4], corners[5], top[5], top[3]]).grow(2), 0x9ea9c0)
  c.fill(Shape.polygon(top).grow(2), 0xbfc8d8)
  c.fill(Shape.line([[44, 40], [54, 49], [52, 58]], 2.5), 0x9ea9c0)
  c.fill(circles([[76, 80, 8], [66, 86, 6], [84, 71, 5]]), 0x57a858)
end
save "rock", rock

crate = Canvas.new(64, 64) do |c|
  inked(c, Shape.box(7, 7, 50, 50, 4), 0xe6ac62, 0x6b3f2e)
  c.fill(Shape.box(14, 14, 36, 36, 1), 0xb9773f)
  [22, 31, 40].each { |y| c.fill(Shape.box(14, y, 36, 1.5), 0x8f5835) }
  c.fill(Shape.line([[16, 48], [48, 16]], 8), 0xe6ac62)
  [11, 53].product([11, 53]) { |x, y| c.fill(Shape.circle(x, y, 1.6), 0x6b3f2e) }
end
save "crate", crate

barrel = Canvas.new(64, 64) do |c|
  inked(c, Shape.circle(32, 32, 21), 0xff8f80, 0x6e2338)
  c.fill(Shape.circle(32, 32, 17.5), 0xb02f42).fill(Shape.circle(33, 33, 16), 0xe8505b)
  c.fill(Shape.polygon([[33, 22], [40, 35], [26, 35]]) | Shape.circle(33, 36, 7), 0xffe27a)
  c.fill(Shape.circle(33, 38, 3.2), 0xe8505b)
end
save "barrel", barrel

kit = Canvas.new(64, 64) do |c|
  inked(c, Shape.box(13, 13, 38, 38, 9), 0xffffff)
  c.fill(Shape.box(27, 19, 10, 26, 2) | Shape.box(19, 27, 26, 10, 2), 0x2fb574)
end
save "kit", kit
