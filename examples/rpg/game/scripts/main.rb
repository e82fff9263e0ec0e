def init
  Window.set_size(1280, 720) unless System.reloading?
  Graphics.antialias = true # smooths shapes, and leaves the pixel art as it is
  Graphics.pixels_per_unit = 16
  Look.apply
  Settings.restore(music_volume: 0.7)
  SceneManager.load(Title.new)
end

# The screen's shorter side is always 360 units long, whichever way a phone is held.
def update(_dt)
  Window.ui_height = 360.0 * Window.height / [Window.width, Window.height].min
end
