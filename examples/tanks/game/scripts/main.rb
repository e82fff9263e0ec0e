def init
  Window.set_size(1280, 720) unless System.reloading?
  Window.set_filter_bilinear
  Graphics.antialias = true
  Theme.apply
  OptionsScene.restore
  Graphics.pixels_per_unit = Layout::PIXELS_PER_UNIT
  SceneManager.load(TitleScene.new)
end
