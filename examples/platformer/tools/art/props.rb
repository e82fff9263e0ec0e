# What stands, floats or turns in the level.

coins = Array.new(6) do |i|
  across = [4.6, 3.8, 2.4, 1.1, 2.4, 3.8][i]
  coin = Canvas.new(12, 12).solid(Shape.ellipse(6, 6, across, 5), 0xf0a030)
  coin.solid(Shape.ellipse(5.6, 5.5, across * 0.8, 4.2), 0xffe060)
  coin.solid(Shape.box(5, 3, 1, 5), 0xfffce0).outlined
end
save_sheet :coin, spin: [coins, 100]

lanterns = [[0x4c4468, 0x3c3458], [0xffd060, 0xfffce0], [0xffb848, 0xfff0a0]].map do |glass, flame|
  post = Canvas.new(18, 32).solid(Shape.box(2, 2, 2, 30)) { |x, _| WOOD[x - 1] }
  post.solid(Shape.box(1, 3, 13, 2), WOOD[1]).solid(Shape.box(11, 5, 1, 2), WOOD[2])
  post.stamp(%w[..mmm.. mmmmmmm .ggggg. .ggfgg. .gfffg. .gfffg. .ggggg. .mmmmm.],
             { "m" => BRASS[2], "g" => glass, "f" => flame }, 8, 7).outlined
end
save_sheet :lantern, dark: [lanterns.first(1), 100], lit: [lanterns.last(2), 140]

raft = Canvas.new(48, 12)
[9, 39].each do |x|
  raft.solid(Shape.polygon([[x - 5, 5], [x + 5, 5], [x, 11]])) do |px, _|
    px < x ? 0x7ce8f0 : 0x3ca8d0
  end
end
raft.solid(Shape.box(1, 0, 46, 6, 1.5)) do |x, y|
  (x % 30).between?(6, 11) ? BRASS[[0, 1, 1, 1, 1, 2][y]] : WOOD[[0, 1, 1, 2, 2, 3][y]]
end
save :raft, raft.outlined

den = Canvas.new(64, 56)
den.solid(Shape.box(14, 26, 36, 34, 7)) { |x, _| x < 19 ? 0xc8a898 : 0xf0dcc0 }
door = Shape.box(25, 37, 14, 26, 7)
den.solid(door.grow(1.5), WOOD[2]).solid(door, 0xffd060)
den.solid(Shape.box(28, 41, 8, 20, 4), 0xfff4c0).solid(Shape.circle(45, 39, 2.6), 0xffb848)
cap = Shape.ellipse(32, 29, 30, 27) & Shape.box(2, 0, 60, 31, 4)
den.solid(cap, 0xa82c60)
den.solid(cap & Shape.ellipse(35, 21, 29, 20) & Shape.box(0, 0, 64, 28), 0xe84878)
[[20, 16, 4], [38, 10, 4.5], [50, 21, 3.5], [31, 22, 2.5], [10, 24, 2]].each do |spot|
  den.solid(Shape.circle(*spot), 0xfff4e4)
end
save :den, den.outlined

# The back wall of the room that turns.
wheel = Canvas.new(176, 176)
ring = ->(radius, width) { Shape.circle(88, 88, radius).outline(width) }
spoke = lambda do |i, count, from, to, width|
  ends = [from, to].map { |r| Complex.polar(r, i * 2 * Math::PI / count).rect.map { |v| v + 88 } }
  Shape.line(ends, width)
end
wheel.solid(Shape.circle(88, 88, 84), 0x2a2044)
8.times do |i|
  wheel.solid(spoke.call(i, 8, 10, 82, 7), INK).solid(spoke.call(i, 8, 10, 82, 5), WOOD[3])
end
[[82, 6], [48, 4]].each do |r, w|
  wheel.solid(ring.call(r, w + 2), INK).solid(ring.call(r, w), BRASS[3])
end
12.times { |i| wheel.solid(spoke.call(i, 12, 16, 21, 5), BRASS[3]) }
[[19, BRASS[3]], [15, BRASS[2]], [11, INK], [8, 0x3ca8d0], [5, 0x7ce8f0],
 [2, 0xffffff]].each do |r, color|
  wheel.solid(Shape.circle(88, 88, r), color)
end
save :wheel, wheel

stand = Canvas.new(112, 176)
[[[56, 8], [10, 176]], [[56, 8], [102, 176]], [[26, 116], [86, 116]], [[28, 116], [96, 156]],
 [[84, 116], [16, 156]]].reverse.each_with_index do |ends, i|
  beam = Shape.line(ends, i < 3 ? 4 : 8)
  stand.solid(beam, WOOD[3]).solid(beam & beam.move(2, -2), WOOD[2])
end
save :stand, stand.outlined

glow = Canvas.new(64, 64)
[31, 25, 19, 14, 9].each { |r| glow.fill(Shape.circle(32, 32, r), 0xffc040, alpha: 0.055, blur: 0) }
save :glow, glow
