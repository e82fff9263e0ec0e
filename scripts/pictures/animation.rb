test "eases" do
  families = %w[quad cubic quart quint sine expo circ back elastic bounce]
  kinds = { "in" => BLUE, "out" => GOLD, "in_out" => PINK }

  figure "eases", 280 do
    families.each_with_index do |family, i|
      x = 14 + i % 5 * 140
      y = 12 + i / 5 * 118
      panel(x, y, 132, 110)
      note(family, x + 8, y + 14, :white)
      kinds.each do |kind, color|
        curve = (0..60).map do |n|
          [x + 12 + n * 1.8, y + 88 - Ease.apply(:"#{kind}_#{family}", n / 60.0) * 46]
        end
        line(curve, color, 1.5)
      end
    end
    kinds.each_with_index { |(kind, color), i| note("#{kind}_", 280 + i * 56, 261, color) }
  end
end

test "clips" do
  clips = { idle: 0..3, run: 4..9, jump: 10..10, fall: 11..11 }

  figure "clips", 116 do
    12.times do |frame|
      x = 13 + frame * 58
      note(frame, x + 28, 18, align: :center)
      panel(x, 30, 56, 44)
      fox(frame, x, 32)
    end
    clips.zip([BLUE, GREEN, GOLD, PINK]) do |(name, frames), color|
      words = frames.size > 1 ? "#{name}: frames #{frames}" : name
      chip(words, 13 + frames.first * 58, 80, frames.size * 58 - 2, color)
    end
  end
end
