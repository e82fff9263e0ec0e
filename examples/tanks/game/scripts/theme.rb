# The look of the menus and the HUD.
module Theme
  INK = "#23304a".freeze
  GOLD = "#ffcd57".freeze
  PALE = "#a9b8d6".freeze
  # For a container that covers the screen, behind a menu.
  VEIL = { width: "100%", height: "100%", style: { background: "#141c3496" } }.freeze

  def self.apply
    Window.ui_height = 720
    tick = Sound.load("sounds/select.wav")
    UI.theme = { size: 30, radius: 24, accent: GOLD, muted: PALE, panel: INK, button: "#34456b",
                 text_shadow: INK, focus_sound: tick, press_sound: tick, change_sound: tick }
  end
end
