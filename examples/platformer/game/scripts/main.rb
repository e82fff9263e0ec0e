def init
  Window.set_title("Foxfire").set_size(1280, 720)
  Window.ui_height = UI::HEIGHT
  Graphics.pixels_per_unit = 16 # a tile
  Physics.gravity = [0, 56]
  SceneManager.load(PlayScene.new)
end
