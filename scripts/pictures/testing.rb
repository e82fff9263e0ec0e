test "screenshots" do
  Window.set_size(56, 32)
  expected, actual = [0, 3].map do |lift|
    game.define_singleton_method(:draw) do
      Graphics.clear("#4a7fc0")
      panel(0, 26, 56, 6, "#2c8a5a")
      fox(0, 4, 7, 1)
      Graphics.draw_circle(44, 14 - lift, 5, GOLD)
    end
    step
    Array.new(56 * 32) { |i| pixel(i % 56, i / 56).first(3) }
  end
  diff = expected.zip(actual).map { |a, b| a == b ? a.map { |channel| channel / 4 } : :magenta }
  files = { "title.png" => expected, "title.actual.png" => actual, "title.diff.png" => diff }

  figure "screenshots", 176 do
    files.each_with_index do |(name, pixels), column|
      x = 12 + column * 236
      pixels.each_with_index { |color, i| panel(x + i % 56 * 4, 12 + i / 56 * 4, 4, 4, color) }
      note(name, x + 112, 158, align: :center)
    end
  end
end
