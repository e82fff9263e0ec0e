# The options screen of docs/guides/menus.md, played to one result by each device.
class OptionsScreen < Scene
  LANGUAGES = { en: "English", pl: "Polski" }.freeze

  def draw
    UI.draw do |ui|
      ui.panel(anchor: :center) do
        ui.label "Options", align: :center
        ui.slider("Music", Audio.music_volume, step: 0.1, autofocus: true) { |value| Audio.music_volume = value }
        ui.slider("Sounds", Audio.sound_volume, step: 0.1) { |value| Audio.sound_volume = value }
        ui.toggle("Fullscreen", Window.fullscreen?) { |on| Window.fullscreen = on }
        ui.select("Language", I18n.locale, among: LANGUAGES) { |locale| I18n.locale = locale }
        ui.binding("Jump", :jump) { Storage[:keys] = Input.bindings }
        ui.button("Back") { SceneManager.pop }
      end
    end
  end
end

def open_options
  Input.map(:jump, :space, gamepad: :a)
  Input.on(:jump) { flunk "the game saw a press that was the menu's" }
  on_update { flunk "the game saw a click that was the menu's" if Input.mouse_pressed? }
  SceneManager.push(OptionsScreen.new)
  step
end

# A place along the half of a row that has its control.
def on_control(text, share)
  rect = UI.find(text).rect
  "#{rect.x + rect.w * (0.53 + 0.4 * share)} #{rect.center.y}"
end

def rebind_jump
  assert_equal "...", UI.find("Jump").value_text
  play_input "key_down k", "key_up k"
end

def assert_options_changed
  assert_near [0.5, 0], [Audio.music_volume, Audio.sound_volume]
  assert_equal [true, :pl], [Window.fullscreen?, I18n.locale]
  assert_equal %w[k gamepad_a], Storage[:keys]["jump"]
  assert_nil SceneManager.current
ensure
  Window.fullscreen = false
end

def options_by_pointer(down, move, up)
  tap = ->(text, share = 0.5) { play_input "#{down.call(on_control(text, share))}, #{up}" }
  tap.call("Music")
  play_input down.call(on_control("Sounds", 1)), "#{move} #{on_control('Sounds', 0.5)}", "#{move} 0 0", up
  %w[Fullscreen Language Jump].each(&tap)
  rebind_jump
  tap.call("Back")
end

def options_by_buttons(device, prefix, confirm)
  tap = ->(name, times = 1) { times.times { play_input "#{device}_down #{name}", "#{device}_up #{name}" } }
  tap.call("#{prefix}left", 5)
  tap.call("#{prefix}down")
  play_input "#{device}_down #{prefix}left"
  step 90
  play_input "#{device}_up #{prefix}left"
  3.times { ["#{prefix}down", confirm].each(&tap) }
  rebind_jump
  ["#{prefix}down", confirm].each(&tap)
end

test "the options screen by mouse" do
  open_options
  options_by_pointer ->(at) { "mouse_move #{at}, mouse_down left" }, "mouse_move", "mouse_up left"
  assert_options_changed
end

test "the options screen by touch" do
  open_options
  options_by_pointer ->(at) { "touch_down 0 #{at}" }, "touch_move 0", "touch_up 0"
  assert_options_changed
end

test "the options screen by keyboard" do
  open_options
  options_by_buttons "key", "", "space"
  assert_options_changed
end

test "the options screen by pad" do
  open_options
  options_by_buttons "pad", "dpad_", "a"
  assert_options_changed
end

test "Escape, a second tap or leaving the screen gives up a rebinding" do
  open_options
  escape = -> { tap_keys :escape }
  tap = -> { play_input "touch_down 0 #{middle_of('Jump')}, touch_up 0" }
  [escape, tap, -> { SceneManager.pop }].each do |give_up|
    click "Jump"
    step
    assert Input.capturing?
    give_up.call
    refute Input.capturing?
    assert_equal %w[space gamepad_a], Input.bindings["jump"]
  end
end
