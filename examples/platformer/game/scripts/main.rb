def init
  Window.set_size(1280, 720) unless System.reloading?
  Window.ui_short_side = 360 # whichever way a phone is held
  UI.theme = { size: 17, control_height: 42, color: [255, 244, 228], accent: PlayScene::EMBER, button: "#3d2b57",
               text_shadow: "#1a1228" }
  Graphics.antialias = true # smooths shapes, and leaves the pixel art as it is
  Graphics.pixels_per_unit = 16 # a tile
  Physics.gravity = [0, 56]
  Music.load("sounds/dusk.ogg", volume: 0.5, loop: true).play
  SceneManager.load(TitleScene.new)
end
