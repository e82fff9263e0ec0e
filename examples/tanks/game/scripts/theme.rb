# The look of the menus and the HUD.
module Theme
  INK = "#23304a".freeze
  GOLD = "#ffcd57".freeze
  PALE = "#a9b8d6".freeze

  def self.apply
    Window.ui_short_side = 360 # whichever way a phone is held
    tick = Sound.load("sounds/select.wav")
    UI.theme = { size: 17, control_height: 42, radius: 12, accent: GOLD, muted: PALE, panel: INK, button: "#34456b",
                 text_shadow: INK, focus_sound: tick, press_sound: tick, change_sound: tick }
  end

  # Dims all that is behind a menu.
  def self.veil
    Graphics.draw_rect(0, 0, Window.ui_width, Window.ui_height, "#141c3496")
  end
end
