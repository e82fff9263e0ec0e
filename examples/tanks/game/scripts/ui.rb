# Drawing outside the camera. The screen is HEIGHT units high, whatever the window's size.
module UI
  HEIGHT = 720
  INK = "#23304a".freeze
  GOLD = "#ffcd57".freeze

  # `middle` is the height of the text's middle.
  def self.text(words, x, middle, size, color = :white, align: :center)
    y = middle - size * 0.5
    Graphics.draw_text(words, x, y + size * 0.07, size, INK, align: align)
    Graphics.draw_text(words, x, y, size, color, align: align)
  end

  # An image has a smoother edge than draw_circle gives.
  def self.disc(x, y, radius, color)
    Assets.texture(:disc).draw_pro(0, 0, 48, 48, x, y, radius * 2, radius * 2, 0, color)
  end

  # A bar with round ends.
  def self.pill(x, y, w, h, color)
    radius = h / 2.0
    disc(x + radius, y + radius, radius, color)
    disc(x + w - radius, y + radius, radius, color)
    Graphics.draw_rect(x + radius, y, w - h, h, color)
  end

  def self.dim(alpha)
    Graphics.draw_rect(0, 0, Window.ui_width, HEIGHT, rgb(20, 28, 52, alpha))
  end
end
