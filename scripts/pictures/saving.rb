test "saving" do
  figure "saving", 190 do
    panel(12, 12, 190, 166)
    label("The game", 107, 30)
    chip("Storage", 28, 52, 158, GOLD)
    chip("File", 28, 90, 158, GREEN)
    chip("Texture, Sound, File", 28, 142, 158, BLUE)

    panel(400, 12, 308, 112)
    label("game/data, or the browser's storage", 554, 30)
    chip("gmr-storage.json", 416, 52, 276, GOLD)
    chip("saves/auto.json", 416, 90, 276, GREEN)
    panel(400, 130, 308, 48)
    chip("game/assets", 416, 142, 276, BLUE)

    { 64 => ["as the frame ends", GOLD], 102 => ["at once", GREEN] }.each do |y, (time, color)|
      arrow([300, y], [412, y], color)
      arrow([300, y], [190, y], color)
      note(time, 301, y - 13, color, align: :center)
    end
    arrow([412, 154], [190, 154], BLUE)
    note("read only", 301, 141, BLUE, align: :center)
  end
end
