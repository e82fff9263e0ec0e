test "audio" do
  sound = Sound.load("sounds/coin.wav")
  calm = Music.load("sounds/dusk.ogg", loop: true).play
  boss = Music.load("sounds/home.wav", loop: true)
  Timer.after(1) { Tween.to(calm, :volume, 0, duration: 1).on_complete { boss.play } }
  starts = [0.2, 1.1, 1.2, 1.3, 2.4]
  volumes = Array.new(180) do
    step
    [calm, boss].map { |track| track.playing? ? track.volume : 0 }
  end

  figure "audio", 196 do
    note("A sound's playings overlap", 132, 18)
    note("One track plays at a time, and a fade is a tween of its volume", 132, 104)
    label("@beep.play", 14, 58, align: :left)
    panel(132, 30, 576, 56)
    starts.zip([0, 0, 1, 2, 0]) do |start, row|
      panel(132 + start * 192, 36 + row * 16, sound.length * 192, 12, GOLD)
    end
    %w[calm boss].zip([BLUE, PINK]).each_with_index do |(name, color), row|
      bottom = 148 + row * 36
      label(name, 14, bottom - 16, align: :left)
      panel(132, bottom - 32, 576, 32)
      volumes.each_with_index do |tracks, i|
        panel(132 + i * 3.2, bottom - tracks[row] * 28, 3.2, tracks[row] * 28, color)
      end
    end
  end
end
