# What stands on the ground. Each touches it four pixels above the middle of its lower edge.
def foliage(canvas, clumps, ramp)
  canvas.flat(clumps.map { |clump| Shape.circle(*clump).wobble(1.1, 6) }.reduce(:|).grow(1), INK)
  clumps.each do |x, y, radius|
    canvas.flat(Shape.circle(x, y, radius).wobble(1.1, 6)) do |px, py|
      light = 2 - ((px - x) * 0.5 + py - y) / radius * 1.5 + speckle((px + py % 2) / 2, py / 2) * 0.9 - 0.5
      ramp[light.floor.clamp(0, 3)]
    end
  end
end

{ oak: LEAF, maple: [0x6e2c3a, 0xa8443a, 0xd9733c, 0xf2ab55] }.each do |name, ramp|
  paint name, 48, 60 do |c|
    c.shadow(17, 5)
    c.lump(Shape.polygon([[21, 34], [27, 34], [28, 52], [31, 56], [17, 56], [20, 52]]), WOOD)
    foliage(c, [[24, 13, 11], [13, 21, 10], [35, 21, 10], [11, 32, 8], [37, 32, 8], [24, 34, 10], [23, 22, 9]], ramp)
  end
end

paint "pine", 36, 60 do |c|
  c.shadow(13, 4)
  c.lump(Shape.box(15, 44, 6, 12), WOOD)
  [[26, 16], [17, 13], [9, 10], [2, 7]].each do |top, half|
    foot = top + half + 7
    bough = Shape.polygon([[18, top], [18 + half, foot - 2], [18, foot], [18 - half, foot - 2]])
    c.lump(bough.wobble(0.9, 5), [0x16363f, 0x1f5248, 0x2c6e52, 0x4c9462], 3)
  end
end

paint "bush", 24, 20 do |c|
  c.shadow(11)
  foliage(c, [[12, 8, 6], [7, 11, 5], [17, 11, 5]], LEAF)
  [[7, 9], [13, 6], [16, 12], [11, 12]].each { |x, y| c.dot(x, y, 0xf2708a) }
end

def window(canvas, x, y)
  canvas.box(x - 1, y - 1, 13, 13, WOOD[0]).box(x, y, 11, 11) { |_, py| py < y + 4 ? FLAME[3] : 0xffd66e }
  canvas.box(x + 5, y, 1, 11, WOOD[1]).box(x, y + 5, 11, 1, WOOD[1]).box(x - 2, y + 13, 15, 3, WOOD[1])
  canvas.box(x - 1, y + 11, 13, 2) { |px, py| [LEAF[2], 0xf2708a, LEAF[1]][(px + py * 2) % 3] }
end

{ red_house: [0x6b2a38, 0x9c3c3e, 0xc2574a, 0xe08060],
  blue_house: [0x27365e, 0x36558a, 0x4a76ad, 0x75a3cc] }.each do |name, roof|
  paint name, 88, 84 do |c|
    c.flat(Shape.box(4, 66, 82, 18, 5), INK, alpha: 0.35)
    c.box(7, 40, 74, 41, INK).box(8, 40, 72, 40) { |x, y| speckle(x, y) > 0.9 ? 0xd6c09c : 0xead8b4 }
    [8, 32, 53, 77].each { |x| c.box(x, 40, 3, 40, WOOD[1]) }
    c.box(8, 74, 72, 6) { |x, y| (x + y / 3 * 3) % 7 == 0 || y % 3 == 1 ? STONE[1] : STONE[2] }
    c.flat(Shape.box(36, 56, 16, 34, 7) & Shape.box(0, 0, 88, 80), WOOD[0])
    c.flat(Shape.box(38, 58, 12, 34, 5) & Shape.box(0, 0, 88, 79)) { |x, _| WOOD[x % 4 == 1 ? 1 : 2] }
    c.dot(47, 69, FLAME[2])
    [16, 61].each { |x| window(c, x, 56) }
    c.flat(Shape.box(8, 48, 72, 5), INK, alpha: 0.35)
    slope = Shape.polygon([[11, 12], [77, 12], [86, 49], [2, 49]])
    c.flat(slope.grow(1), INK).flat(slope) do |x, y|
      across = (x + y / 5 * 4) % 8
      next roof[0] if y % 5 == 4 || y > 46 || (y % 5 == 3 && [0, 1, 7].include?(across))
      next roof[1] if across == 0

      tile = speckle((x + y / 5 * 4) / 8, y / 5)
      Canvas.mix(roof[2], roof[tile > 0.5 ? 3 : 1], (tile - 0.5).abs + (y % 5 == 0 ? 0.2 : 0))
    end
    c.lump(Shape.box(10, 10, 68, 4, 1), roof, 1)
    c.lump(Shape.box(62, 4, 9, 18), STONE).lump(Shape.box(61, 2, 11, 3), STONE, 1)
    c.flat(Shape.polygon([[44, 26], [55, 43], [33, 43]]), 0xead8b4)
    c.lump(Shape.line([[32, 43], [44, 26], [56, 43]], 3), WOOD, 1)
    c.flat(Shape.circle(44, 38, 3.6), WOOD[0]).flat(Shape.circle(44, 38, 2.4), 0xffd66e)
  end
end

paint "hearth", 40, 26 do |c|
  c.shadow(19, 6).flat(Shape.ellipse(20, 14, 14, 7), 0x2e2230)
  stones = (0...12).map { |i| [20 + 15 * Math.cos(i * Math::PI / 6), 14 + 7 * Math.sin(i * Math::PI / 6)] }
  stones.sort_by(&:last).each_with_index do |(x, y), i|
    [[12, 16, 25, 8], [28, 16, 15, 8]].each { |log| c.lump(Shape.line(log.each_slice(2).to_a, 4), WOOD, 1) } if i == 7
    c.lump(Shape.ellipse(x, y, 3.8, 3.0), STONE, 1.4)
  end
end

paint "well", 32, 42 do |c|
  c.shadow(15, 4).lump(Shape.box(4, 24, 24, 15, 6), STONE, 3).flat(Shape.ellipse(16, 28, 9.0, 3.0), 0x24406e)
  [5, 25].each { |x| c.lump(Shape.box(x, 10, 2, 19), WOOD, 1) }
  c.box(16, 12, 1, 8, WOOD[3]).lump(Shape.box(14, 19, 5, 4), WOOD, 1)
  c.lump(Shape.polygon([[6, 2], [26, 2], [31, 13], [1, 13]]), [0x6b2a38, 0x9c3c3e, 0xc2574a, 0xe08060])
end

paint "lamp", 14, 36 do |c|
  c.shadow(5, 2).lump(Shape.box(6, 10, 2, 23), WOOD, 1).lump(Shape.box(4, 31, 6, 3), STONE, 1)
  c.outlined(%w[..ss.. ssssss .ywwy. .ywwy. .ywwy. .oyyo. .ssss.],
             { "s" => STONE[0], "o" => FLAME[1], "y" => FLAME[2], "w" => FLAME[3] }, 4, 3)
end

paint "fence", 18, 18 do |c|
  [6, 10].each { |y| c.lump(Shape.box(0, y, 18, 2), WOOD.drop(1) << WOOD[3], 0.5, edge: WOOD[0]) }
  c.lump(Shape.box(7, 3, 4, 12, 1), WOOD, 1, edge: WOOD[0])
end

paint "barrel", 16, 20 do |c|
  c.shadow(8).lump(Shape.box(2, 3, 12, 14, 4), WOOD).flat(Shape.ellipse(8, 5, 4.6, 1.8), WOOD[1])
  [8, 13].each { |y| c.box(2, y, 12, 1, STONE[0]) }
end

paint "pumpkin", 14, 14 do |c|
  c.shadow(7).lump(Shape.ellipse(7, 7.5, 5.5, 4.2), [0x9c3c2e, 0xcf6428, 0xee8a30, 0xffb552], 1.5)
  c.box(5, 5, 1, 6, 0xcf6428).box(8, 5, 1, 6, 0xcf6428).box(6, 1, 2, 3, LEAF[1])
end

paint "boulder", 20, 18 do |c|
  c.shadow(10).lump(Shape.polygon([[2, 14], [4, 6], [10, 2], [16, 6], [18, 14]]), STONE, 2.5)
end

paint "arch", 40, 36 do |c|
  c.lump(Shape.box(2, 2, 36, 60, 16).wobble(1, 9) & Shape.box(0, 0, 40, 33), STONE, 3)
  c.flat(Shape.box(9, 10, 22, 60, 10) & Shape.box(0, 0, 40, 35)) do |_, y|
    Canvas.mix(0x07050d, 0x3a3048, (y - 24) / 12.0)
  end
end

paint "crystal", 22, 26 do |c|
  c.shadow(10)
  [[11, 2, 4], [5, 10, 3], [17, 12, 3]].each do |x, top, half|
    foot = (x + 11) / 2
    shard = Shape.polygon([[x, top], [x + half, top + 5], [foot + half, 22], [foot - half, 22], [x - half, top + 5]])
    c.lump(shard, [0x4a4fc0, 0x4c8fe8, 0x6fd0f5, 0xe0ffff], 2.5)
  end
end
