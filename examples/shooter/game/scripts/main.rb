input do |i|
  i.left %i[left a], gamepad: %i[dpad_left left_stick_left]
  i.right %i[right d], gamepad: %i[dpad_right left_stick_right]
  i.up %i[up w], gamepad: %i[dpad_up left_stick_up]
  i.down %i[down s], gamepad: %i[dpad_down left_stick_down]
  i.fire %i[space z], gamepad: :a
  i.nova :x, gamepad: :b
  i.creep :shift, gamepad: :right_shoulder
end

def init
  Window.set_title("Afterglow").set_size(FIELD.w, FIELD.h)
  Window.set_virtual_resolution(FIELD.w, FIELD.h).set_filter_bilinear
  Graphics.antialias = true
  Graphics.pixels_per_unit = 1
  UI.theme = { size: 18, radius: 0, color: PALE, accent: CYAN, button: "#1b2550",
               panel: { texture: Assets.image(:panel), border: 12 } }
  Music.load("sounds/theme.ogg", volume: 0.6, loop: true).play
  SceneManager.load(Title.new)
end
