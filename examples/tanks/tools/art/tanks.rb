# A tank's sheet has four frames of the hull, then the turret and the gun. All face right, and
# each turns about the middle of its frame.

def hull(c, roll, dark, body, light)
  [15, 65].each do |y|
    track = Shape.box(9, y, 78, 16, 6)
    inked(c, track, 0x46516b)
    9.times { |i| c.fill(Shape.box(i * 12 + roll * 3, y + 1, 5, 14, 1) & track, 0x7582a0) }
  end
  inked(c, Shape.box(12, 26, 70, 44, 9), dark)
  c.fill(Shape.box(15, 29, 58, 38, 7), body)
  [33, 55].each { |y| c.fill(Shape.box(76, y, 5, 8, 2), 0xfff3c9) }
  [18, 23].each { |x| c.fill(Shape.box(x, 36, 3, 24, 1.5), dark) }
  c.fill(Shape.box(66, 33, 4, 30, 2), light)
end

def turret(c, dark, body, light)
  dome = Shape.box(27, 31, 40, 34, 14)
  c.fill(dome.grow(4), INK, alpha: 0.3, blur: 6)
  inked(c, dome, body)
  c.fill(dome.grow(-3), light)
  c.fill(Shape.box(55, 31, 4, 34) & dome, 0xffffff)
  c.fill(Shape.circle(43, 48, 8.5), dark).fill(Shape.circle(43, 48, 5.5), body)
end

def gun(c, dark, _body, light)
  inked(c, Shape.box(46, 44, 40, 8, 1), 0xc9d3e3)
  c.fill(Shape.box(46, 49, 40, 3), 0x94a1bb)
  inked(c, Shape.box(46, 42, 12, 12, 3), dark)
  inked(c, Shape.box(82, 42, 10, 12, 3), light)
end

{ blue: [0x2560b8, 0x3584e4, 0x6db3ff], red: [0xb02f42, 0xe8505b, 0xff8f80],
  gold: [0xb5651d, 0xf09a2b, 0xffcd57] }.each do |name, colors|
  sheet = Canvas.sheet(6, 96, 96) do |c, frame|
    case frame
    when 4 then turret(c, *colors)
    when 5 then gun(c, *colors)
    else hull(c, frame, *colors)
    end
  end
  save "tank_#{name}", sheet
end

LETTERS = {
  "S" => [[[4, 0], [1, 0], [0, 1], [0, 2], [1, 3], [3, 3], [4, 4], [4, 5], [3, 6], [0, 6]]],
  "K" => [[[0, 0], [0, 6]], [[4, 0], [1.4, 3], [4, 6]], [[0, 3], [1.4, 3]]],
  "Y" => [[[0, 0], [0, 1.4], [2, 3.4], [4, 1.4], [4, 0]], [[2, 3.4], [2, 6]]],
  "T" => [[[0, 0], [4, 0]], [[2, 0], [2, 6]]],
  "A" => [[[0, 6], [0, 1.4], [1.4, 0], [2.6, 0], [4, 1.4], [4, 6]], [[0, 3.8], [4, 3.8]]],
  "N" => [[[0, 6], [0, 0], [4, 6], [4, 0]]],
  " " => []
}.freeze

logo = Canvas.new(840, 170) do |c|
  strokes = "SKY TANKS".chars.each_with_index.flat_map do |letter, i|
    left = 36 + i * 94 - (i > 3 ? 46 : 0)
    LETTERS[letter].map do |stroke|
      Shape.line(stroke.map { |x, y| [left + x * 14 + (6 - y) * 1.6, 32 + y * 15] }, 25)
    end
  end
  words = strokes.reduce(:|)
  c.fill(words.grow(9).move(0, 12), INK).fill(words.grow(9), INK).fill(words.move(0, 6), 0xd9662b)
  c.fill(words) { |_x, y| Canvas.mix(0xfff3c9, 0xffb938, (y - 30) / 90.0) }
end
save "logo", logo
