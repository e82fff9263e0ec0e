# The villagers, their portraits, and what lives in the cave.
FRONT = %w[....hhhh.... ..hhHHHhhh.. .hhHHhhhhhh. .hhhhhhhhhk. .hhshhsshhk. .hssssssssk. .hsesssseSk.
           ..sesssseS.. ..rssssssr.. ...SssssS... ..aaaaaaaa.. .cCcaaaaccd. .cCccccaccd. .sdccccccds.
           ..bbbggbbb.. ..dccccccd..].freeze
BACK = %w[....hhhh.... ..hhHHHhhh.. .hhHHhhhhhh. .hhHhhhhhhk. .hhhhhhhhhk. .hhhhhhhhhk. .hhhhhhhhkk.
          ..khhhhhkk.. ..kkhhkkkk.. ...SSSSSS... ..aaaaaaaa.. .cCcaaccccd. .cCcaaccccd. .sdcaccccds.
          ..bbbbbbbb.. ..dccccccd..].freeze
SIDE = %w[....hhhh.... ..hhHHHhhh.. .hhHHhhhhhh. .hhhhhhhhhhh .hhhhhhshsh. .khhhssssss. .khhSsssess.
          ..khSsssess. ..kksssrss.. ....SssssS.. ..aaaaaaa... .aacCcccc... .a.cCccdc... ...cdssdc...
          ...bbbbbg... ...dccccd...].freeze
LEGS = [%w[...pp..pp... ...bb..bb...], %w[...pp..bb... ...bb.......], %w[...bb..pp... .......bb...]].freeze
STRIDES = [%w[....pppp.... ....bbbbb...], %w[...pp..pp... ..bb....bb..], %w[.....ppp.... .....bbb....]].freeze
PEOPLE = {
  hero: { hair: 0x8a4a2c, skin: 0xf5c79c, coat: 0x3f7fc0, scarf: 0xe0483e },
  maren: { hair: 0xd8d6e4, skin: 0xe8b590, coat: 0x7d4a9e, scarf: 0xf0c050 },
  pim: { hair: 0xe88a34, skin: 0xf8d0aa, coat: 0x4f9a58, scarf: 0xf4ead0 },
  odo: { hair: 0x3a2c3a, skin: 0xb07850, coat: 0xb0603a, scarf: 0x8fa0b8 }
}.freeze

def ramp(color)
  [Canvas.mix(color, 0x3a1840, 0.42), Canvas.mix(color, 0x3a1840, 0.2), color, Canvas.mix(color, 0xfff4d8, 0.3)]
end

def face(canvas, name, hair, skin)
  canvas.lump(Shape.box(13, 12, 22, 24, 10), skin, 1.2, edge: skin[0])
  [17, 27].each do |x|
    canvas.stamp(%w[iiii wiiw wIiw .ii.], { "i" => 0x2e2440, "I" => 0xffffff, "w" => 0xfff8f0 }, x, 22)
    canvas.box(x, 20, 4, 1, hair[0]).flat(Shape.box(x + (x > 20 ? 2 : -2), 27, 4, 2), 0xe8605a, alpha: 0.35)
  end
  canvas.lump(Shape.ellipse(24, 34, 10.0, 6.0), hair, 1.5, edge: nil) if name == :odo
  canvas.box(24, 26, 1, 2, skin[1]).stamp(%w[m....m .mmmm.], { "m" => 0xa84848 }, 21, 30)
  [19, 29].each { |x| canvas.flat(Shape.circle(x, 24, 4).outline(1), 0xb88a30) } if name == :maren
end

PEOPLE.each do |name, look|
  hair, skin, coat, scarf = look.values.map { |color| ramp(color) }
  palette = { "k" => hair[0], "h" => hair[2], "H" => hair[3], "S" => skin[1], "s" => skin[2], "r" => 0xe8907c,
              "e" => INK, "d" => coat[0], "c" => coat[2], "C" => coat[3], "a" => scarf[2], "b" => WOOD[1],
              "g" => FLAME[2], "p" => STONE[0] }
  # A row each for walking down, up and right.
  sheet = Canvas.sheet(12, 16, 24, columns: 4) do |c, index|
    row, frame = index.divmod(4)
    legs = (row == 2 ? STRIDES : LEGS)[[0, 1, 0, 2][frame]]
    c.shadow(6, 2.5).outlined([FRONT, BACK, SIDE][row] + legs, palette, 2, 3 - frame % 2)
  end
  save name, sheet

  paint "#{name}_portrait", 48, 48 do |c|
    c.box(0, 0, 48, 48) { |x, y| Canvas.mix(coat[1], 0x241a38, (Math.hypot(x - 24, y - 22) / 6).floor / 6.0 + 0.25) }
    c.lump(Shape.circle(24, 6, 5), hair) if name == :maren
    [9, 39].each { |x| c.lump(Shape.ellipse(x, 29, 4.0, 7.0), hair) } if name == :pim
    c.lump(Shape.ellipse(24, 19, 14.0, 14.0), hair, 3).lump(Shape.ellipse(24, 52, 19.0, 14.0), coat, 3)
    c.lump(Shape.box(14, 35, 20, 7, 3), scarf, 1.5)
    face(c, name, hair, skin)
    fringe = Shape.ellipse(18, 13, 8.0, 5.5) | Shape.ellipse(31, 13, 5.5, 4.5)
    c.lump(fringe.wobble(name == :maren ? 0 : 0.9, 5), hair, 1.5, edge: nil)
    c.flat(Shape.box(0, 0, 48, 48).outline(2), 0xd9a85a)
  end
end

slime = Canvas.sheet(4, 20, 20) do |c, frame|
  squash = [0, 1, 0, -1][frame]
  c.shadow(8).lump(Shape.ellipse(10, 11 + squash, 7.0 + squash, 6.0 - squash), ramp(0x62d08a))
  [7, 12].each { |x| c.box(x, 10 + squash, 1, 3, INK) }
  c.box(6, 7 + squash * 2, 2, 1, 0xffffff)
end
save "slime", slime

moth = Canvas.sheet(4, 44, 40) do |c, frame|
  span = [1, 0.8, 0.55, 0.8][frame]
  c.shadow(10)
  [-1, 1].each do |side|
    c.lump(Shape.ellipse(22 + side * 8 * span, 22, 7.0 * span, 6.0), ramp(0x6a4aa8))
    c.lump(Shape.ellipse(22 + side * 11 * span, 12, 9.5 * span, 8.0), ramp(0x9a6ad0))
    c.flat(Shape.circle(22 + side * 13 * span, 11, 3.4 * span), FLAME[2])
    c.flat(Shape.circle(22 + side * 13 * span, 11, 1.6), INK)
    c.flat(Shape.line([[22 + side, 8], [22 + side * 4, 2]], 1.2), 0xe8dcf0)
  end
  c.lump(Shape.ellipse(22, 17, 3.6, 10.0), ramp(0xd8c8e0), 1.5)
  [19, 23].each { |x| c.box(x, 11, 2, 2, FLAME[0]) }
end
save "moth", moth
