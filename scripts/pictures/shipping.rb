test "shipping" do
  exports = { "web" => "index.html  gmr.js  gmr.wasm  game.data",
              "linux" => "moon-miner  game/",
              "windows" => "moon-miner.exe  game/",
              "macos" => "Moon Miner.app" }

  figure "shipping", 208 do
    panel(12, 12, 180, 184)
    { "game/scripts" => GREEN, "game/assets" => GREEN,
      "game/game.json" => GREEN }.each_with_index do |(name, color), i|
      chip(name, 22, 22 + i * 28, 160, color)
    end
    note("These stay out:", 102, 122, align: :center)
    ["game/data", "test"].each_with_index { |name, i| chip(name, 22, 136 + i * 28, 160, DIM) }

    arrow([184, 62], [226, 92], GREEN)
    chip("gmr export", 228, 86, 116, :white, height: 36)
    chip("a runtime", 228, 164, 116, BLUE)
    arrow([286, 162], [286, 124], BLUE)
    exports.each_with_index do |(target, files), i|
      y = 10 + i * 48
      arrow([346, 92 + i * 8], [386, y + 22])
      panel(388, y, 320, 44)
      label("dist/#{target}", 400, y + 13, GOLD, align: :left)
      note(files, 400, y + 32, :white)
    end
  end
end
