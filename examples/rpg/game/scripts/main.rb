def init
  Window.set_size(1280, 720) unless System.reloading?
  Graphics.pixels_per_unit = 16
  Look.apply
  Options.restore
  SceneManager.load(Title.new)
end

def update(_dt)
  Look.fit
end
