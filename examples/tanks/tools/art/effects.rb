FIRE = [0xffffff, 0xfff0a8, 0xffcd57, 0xff9a3d, 0xe8603f, 0x77607a, 0x6d6a85].freeze

puffs = Array.new(9) { |i| [i * 40 + rand(-12..12), rand(0.75..1.0), rand(0.8..1.1)] }
blast = Canvas.sheet(10, 192, 192, columns: 5) do |c, frame|
  age = (frame + 1) / 10.5
  reach = 1 - (1 - age)**3
  c.fill(Shape.circle(96, 96, 88 * reach).outline(9 * (1 - age)), 0xffffff, alpha: 0.8 * (1 - age))
  hollow = Shape.circle(96, 98, age < 0.5 ? -2 : (age - 0.42) * 140)
  [1, 0.8, 0.56, 0.3].each_with_index do |size, heat|
    balls = puffs.map do |angle, far, big|
      radius = (10 + 24 * Math.sin(age * 2.9)) * big * size
      [*around(96, 96, 54 * reach * far * size**0.7, angle), radius]
    end
    color = FIRE[(2.6 + age * 4.6 - heat * 1.15).floor.clamp(0, 6)]
    c.fill(circles(balls << [96, 96, 46 * reach * size]) - hollow, color)
  end
  puffs.each do |angle, far|
    spark = [0.84, 1].map { |part| around(96, 96, 92 * reach * far * part, angle + 20) }
    c.fill(Shape.line(spark, 7 * (0.8 - age)), 0xffe27a) if age < 0.7
  end
end
save "blast", blast

shell = Canvas.new(128, 32) do |c|
  6.times do |i|
    c.fill(Shape.polygon([[i * 10, 16], [64, 10], [64, 22]]), 0xffffff, alpha: 0.3)
  end
  inked(c, Shape.box(52, 10, 24, 12, 6), 0xffffff, 0x8a5a5a)
end
save "shell", shell

flash = Canvas.new(128, 64) do |c|
  spikes = [[64, 32], [76, 10], [82, 24], [102, 18], [96, 28], [124, 32], [96, 36], [102, 46],
            [82, 40], [76, 54]]
  flame = Shape.polygon(spikes)
  c.fill(flame.grow(2), 0xff9a3d).fill(flame.grow(-1), 0xffe27a).fill(flame.grow(-5), 0xffffff)
end
save "flash", flash

scorch = Canvas.new(128, 128) do |c|
  splash = Array.new(22) { |i| around(64, 64, i.even? ? rand(44..58) : rand(28..34), i * 16.4) }
  c.fill(Shape.polygon(splash), 0x3a3040, alpha: 0.3, blur: 5)
  c.fill(Shape.circle(64, 64, 22).wobble(3, 26), 0x3a3040, alpha: 0.35, blur: 4)
end
save "scorch", scorch

tracks = Canvas.new(16, 72) do |c|
  [4, 54].each { |y| c.fill(Shape.box(4, y, 8, 14, 2), 0x3a3040, alpha: 0.2) }
end
save "tracks", tracks

sight = Canvas.new(48, 48) do |c|
  ticks = Array.new(4) { |i| Shape.line([9, 20].map { |r| around(24, 24, r, i * 90) }, 3) }
  mark = ticks.reduce(Shape.circle(24, 24, 15).outline(3), :|)
  c.fill(mark.grow(1.5), INK, alpha: 0.7).fill(mark, 0xffffff)
end
save "sight", sight

save "disc", Canvas.new(48, 48).fill(Shape.circle(24, 24, 24), 0xffffff)
