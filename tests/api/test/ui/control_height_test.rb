test "the theme's control_height is that of each control, and a finger presses one" do
  pressed = false
  game.define_singleton_method(:draw) do
    UI.draw do |ui|
      ui.column do
        ui.button("Go") { pressed = true }
        ui.slider("Music", 0.5)
        ui.field("", id: :name)
      end
    end
  end
  heights = [nil, 50].map do |height|
    UI.theme = { size: 20, control_height: height }
    step
    ["Go", "Music", :name].map { |name| UI.find(name).rect.h }
  end
  assert_equal [[32] * 3, [50] * 3], heights
  finger_tap "Go"
  step
  assert pressed
end
