input do |i|
  i.left %i[left a], gamepad: %i[dpad_left left_stick_left]
  i.right %i[right d], gamepad: %i[dpad_right left_stick_right]
  i.up %i[up w], gamepad: %i[dpad_up left_stick_up]
  i.down %i[down s], gamepad: %i[dpad_down left_stick_down]
  i.fire %i[space z], gamepad: :a
  i.nova :x, gamepad: :b
  i.creep :shift, gamepad: :right_shoulder
  i.pause %i[escape p], gamepad: :start
end

def init
  Window.set_size(FIELD.w, FIELD.h) unless System.reloading?
  Window.ui_short_side = 360 # whichever way a phone is held
  Graphics.antialias = true
  Graphics.pixels_per_unit = 1
  UI.theme = { size: 16, control_height: 42, radius: 0, color: PALE, accent: CYAN, button: "#1b2550",
               panel: { texture: Assets.image(:panel), border: 12, scale: 0.67 } }
  Music.load("sounds/theme.ogg", volume: 0.6, loop: true).play
  SceneManager.load(Title.new)
end
