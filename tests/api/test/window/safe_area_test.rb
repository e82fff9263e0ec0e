test "the safe area is the screen until the device gives insets" do
  assert_equal [0, 0, 800, 600], Window.safe_area.to_a
  send_input "safe_area 10 40 30 20"
  step
  assert_equal [10, 40, 760, 540], Window.safe_area.to_a
  Window.ui_height = 300
  assert_equal [5, 20, 380, 270], Window.safe_area.to_a
end

test "insets that lie in a virtual resolution's bars take nothing from it" do
  Window.set_virtual_resolution(300, 300)
  send_input "safe_area 60 40 120 0"
  step
  assert_equal [0, 20, 290, 280], Window.safe_area.to_a
end

test "insets that meet leave no room, and all four must be given" do
  send_input "safe_area 500 0 500 9000"
  step
  assert_equal [500, 0, 0, 0], Window.safe_area.to_a
  assert_refused("four insets") { send_input "safe_area 1 2 3" }
end

test "touch controls and menus keep inside the safe area" do
  %i[left right jump].each { |action| Input.map(action) }
  controls = Input.touch_controls(stick: %i[left right], buttons: { jump: "A" })
  before = [controls.stick_center, controls.button_center(:jump)]
  send_input "safe_area 10 40 30 20"
  step
  assert_equal [before[0] + Vec2.new(10, -20), before[1] + Vec2.new(-30, -20)],
               [controls.stick_center, controls.button_center(:jump)]
  draw_frame { UI.draw { |ui| ui.button("Pause", anchor: :top_left) } }
  assert_equal [10, 40], UI.find("Pause").rect.to_a.first(2)
end
