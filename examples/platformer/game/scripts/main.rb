def init
  Window.set_title("Foxfire").set_size(1280, 720)
  Window.ui_height = 240
  UI.theme = { size: 10, color: [255, 244, 228], accent: PlayScene::EMBER, button: "#3d2b57", text_shadow: "#1a1228" }
  Graphics.antialias = true # smooths shapes, and leaves the pixel art as it is
  Graphics.pixels_per_unit = 16 # a tile
  Physics.gravity = [0, 56]
  SceneManager.load(PlayScene.new)
end
