# Drawing outside the camera. The screen is HEIGHT units high, whatever the window's size.
module UI
  HEIGHT = 240

  def self.text(words, x, y, size, color = [255, 244, 228], alpha: 255, align: :center)
    Graphics.draw_text(words, x, y + size * 0.08, size, rgb(26, 18, 40, alpha), align: align)
    Graphics.draw_text(words, x, y, size, [*color, alpha], align: align)
  end

  def self.clock(seconds)
    format("%<minutes>d:%<seconds>04.1f", minutes: seconds / 60, seconds: seconds.floor(1) % 60)
  end
end
