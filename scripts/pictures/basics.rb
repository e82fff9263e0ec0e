test "frame" do
  calls = []
  game.define_singleton_method(:fixed_update) { |_step| calls << ["fixed_update", GOLD] }
  game.define_singleton_method(:update) { |dt| calls << [format("update(%.3f)", dt), BLUE] }
  game.define_singleton_method(:draw) { calls << ["draw", GREEN] }
  frames = [17, 8, 9, 34, 400].map do |milliseconds|
    step dt: milliseconds / 1000.0
    [milliseconds, calls.slice!(0..-1)]
  end

  figure "frame", 204 do
    frames.each_with_index do |(milliseconds, hooks), i|
      x = 14 + i * 140
      panel(x, 12, 132, 180)
      label("a frame of #{milliseconds} ms", x + 66, 30)
      hooks.reverse.each_with_index do |(hook, color), row|
        chip(hook, x + 6, 162 - row * 28, 120, color)
      end
    end
  end
end
