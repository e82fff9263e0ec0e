def init
  Window.set_size(1280, 720) unless System.reloading?
  Window.ui_short_side = 360 # whichever way a phone is held
  Graphics.antialias = true
  Physics.gravity = [0, 14]
  UI.theme = { size: 18, control_height: 42, radius: 8, color: "#fff4e0", accent: "#ffcf70", panel: "#2b1b3de8",
               button: "#b4503c", text_shadow: "#2b1b3d" }
  SceneManager.load(Siege.new)
end

input do |i|
  i.raise %i[up w], gamepad: :left_stick_up
  i.lower %i[down s], gamepad: :left_stick_down
  i.harder %i[right d], gamepad: :left_stick_right
  i.softer %i[left a], gamepad: :left_stick_left
  i.fire :space, gamepad: :a
  i.pause %i[escape p], gamepad: :start
  i.outlines :tab
end

def update(_dt)
  Debug.draw_areas = !Debug.draw_areas? if Input.action_pressed?(:outlines)
end

def play_sound(name, **options)
  Sound.load("sounds/#{name}.wav").start(**options)
end
