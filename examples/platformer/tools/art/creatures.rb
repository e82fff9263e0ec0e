# The fox and the beetle, each with the JSON that Aseprite would export for it.

FUR = { "o" => 0xff8a3c, "O" => 0xd85c34, "w" => 0xfff4e4, "k" => 0x3c2038, "p" => 0xffc0a0 }.freeze
HEAD = %w[.k...k.... .ko..ko... .Opo.Opo.. .Ooooooo.. Ooooooooo. Ooookook.. wOookookoo
          wwwoooowwk .wwwwwwww.].freeze

# `bob` lowers the body, `tail` lifts the tail, and `feet` are how far the paws reach forward.
def fox(bob: 0, tail: 3, feet: [0, 0, 0, 0], lift: 0)
  canvas = Canvas.new(28, 20)
  leg = lambda do |hip, reach, color|
    canvas.solid(Shape.line([[hip, 15], [hip + reach, 18 - lift]], 2)) do |_, y|
      y > 16 - lift ? FUR["k"] : color
    end
  end
  leg.call(12, feet[0], FUR["O"])
  leg.call(18, feet[1], FUR["O"])
  tip = [3.5, 12 - tail + bob]
  brush = Shape.line([[9, 13 + bob], [6, 12.5 - tail * 0.4 + bob]], 3.5) |
          Shape.line([[6, 12.5 - tail * 0.5 + bob], tip], 5)
  canvas.solid(brush) do |x, y|
    Math.hypot(x - tip[0] + 2, y - tip[1] + tail * 0.4) < 3.2 ? FUR["w"] : FUR["o"]
  end
  canvas.solid(Shape.box(9, 10 + bob, 11, 6, 2.5)) do |x, y|
    FUR[if x > 16
          "w"
        else
          %w[o O][y > 13 + bob ? 1 : 0]
        end]
  end
  leg.call(11, feet[2], FUR["o"])
  leg.call(17, feet[3], FUR["o"])
  canvas.stamp(HEAD, FUR, 14, 3 + bob).outlined
end

def beetle(step)
  canvas = Canvas.new(20, 14)
  [5, 9, 13].each_with_index do |x, i|
    canvas.solid(Shape.line([[x, 10], [x + ((i + step).even? ? 1.5 : -1), 12.4]], 1.3), 0x8a6478)
  end
  canvas.solid(Shape.circle(15, 8.5, 3), 0x664a66).stamp(%w[..w ..w .w. ... y.. y..], PAINTS, 16, 3)
  canvas.solid(Shape.ellipse(8, 9, 7, 7.5 - step) & Shape.box(0, 0, 20, 11)) do |x, y|
    y > 8 || x < 3 ? 0xa82c60 : 0xe84878
  end
  canvas.stamp(%w[..ppp... .p...... ......w. ..w.....], PAINTS, 5, 3 + step).outlined
end

# `clips` has each name's frames, and how many milliseconds one lasts.
def save_sheet(name, clips)
  frames = clips.flat_map { |_, (pictures, time)| pictures.map { |picture| [picture, time] } }
  w = frames[0][0].width
  h = frames[0][0].height
  save name, Canvas.sheet(frames.size, w, h) { |canvas, i| canvas.draw(frames[i][0], 0, 0) }
  last = -1
  tags = clips.map do |clip, (pictures)|
    { name: clip, from: last + 1, to: last += pictures.size, direction: "forward" }
  end
  list = frames.each_with_index.map do |(_, time), i|
    { frame: { x: i * w, y: 0, w: w, h: h }, duration: time }
  end
  json = JSON.pretty_generate(frames: list, meta: { image: "#{name}.png", frameTags: tags })
  File.write(File.join(IMAGES, "#{name}.json"), "#{json}\n")
end

gallop = Array.new(6) do |i|
  swing = ->(lag) { Math.sin(i * Math::PI / 3 + lag) * 3 }
  fox(bob: i.between?(1, 2) ? -1 : 0, tail: 1.5 + swing.call(2) / 2,
      feet: [-swing.call(0.8), swing.call(0.8), -swing.call(0), swing.call(0)])
end
breath = [fox(tail: 4), fox(tail: 5), fox(bob: 1, tail: 5), fox(bob: 1, tail: 4)]
save_sheet :fox, idle: [breath, 190],
                 run: [gallop, 60],
                 jump: [[fox(bob: -1, tail: -2, feet: [-3, 4, -4, 3], lift: 1)], 100],
                 fall: [[fox(tail: 6, feet: [1, 2, -1, 1])], 100]
save_sheet :beetle, walk: [[beetle(0), beetle(1)], 160]
