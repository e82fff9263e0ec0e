def init
  Window.set_size(1280, 720) unless System.reloading?
  Window.ui_short_side = 360 # whichever way a phone is held
  Graphics.antialias = true # smooths shapes, and leaves the pixel art as it is
  Graphics.pixels_per_unit = 16
  Look.apply
  Settings.restore(music_volume: 0.7)
  SceneManager.load(Title.new)
end
