def make_controls
  %i[left right up down jump].each { |action| Input.map(action) }
  Input.touch_controls(stick: %i[left right up down], buttons: { jump: "A" })
end

def finger(event, number, point)
  send_input("touch_#{event} #{number} #{point.x} #{point.y}")
end

test "the stick and a button drive their actions together, and are not the mouse" do
  controls = make_controls
  finger(:down, 0, controls.stick_center)
  finger(:move, 0, controls.stick_center + Vec2.new(300, 0))
  finger(:down, 1, controls.button_center(:jump))
  step
  assert_values [1, 0], Input.vector(:left, :right, :up, :down)
  assert Input.action_pressed?(:jump) && Input.action_pressed?(:right)
  assert_equal [false, [], "A"], [Input.mouse_down?, Input.touches, Input.label(:jump)]
  send_input("touch_up 0")
  step
  assert Input.action_released?(:right) && Input.action_down?(:jump)
  send_input("focus_lost")
  step
  assert Input.action_released?(:jump)
end

test "a tap shorter than a frame is a press, and a touch elsewhere is the game's" do
  jumps = 0
  finger(:down, 0, make_controls.button_center(:jump))
  Input.on(:jump) { jumps += 1 }
  send_input("touch_up 0")
  finger(:down, 0, Vec2.new(400, 100))
  step
  assert_equal [1, false, true], [jumps, Input.action_down?(:jump), Input.mouse_pressed?]
end

test "the controls are drawn only while the screen is the last device" do
  point = make_controls.stick_center
  seen = ["key_down a", "touch_down 0 400 100", "key_down b"].map do |line|
    send_input(line)
    draw_frame { Graphics.clear(:black) }
    pixel(point)[0] > 0
  end
  assert_equal [false, true, false], seen
end

test "covered or cancelled controls let go" do
  controls = nil
  make = -> { controls = make_controls }
  SceneManager.load(Class.new(Scene) { define_method(:init) { make.call } }.new)
  [-> { SceneManager.push(Scene.new) }, -> { controls.cancel }].each do |change|
    finger(:down, 0, controls.button_center(:jump))
    step
    assert Input.action_down?(:jump)
    change.call
    step
    assert Input.action_released?(:jump)
    send_input("touch_up 0")
    SceneManager.pop if controls.active?
  end
end

test "asking again keeps the controls, and other ones replace them" do
  controls = make_controls
  assert_same controls, make_controls
  assert_refused("jump") { Input.touch_controls(buttons: { jmup: "A" }) }
  assert_refused("left and right") { Input.touch_controls(stick: [:left]) }
  assert controls.active?
  assert_nil Input.touch_controls(buttons: { jump: "B" }).stick_center
  refute controls.active?
end

test "controls and a capture that persist outlive their scene" do
  kept = nil
  make = -> { kept = [make_controls.persist, Input.capture { nil }.persist] }
  SceneManager.load(Class.new(Scene) { define_method(:init) { make.call } }.new)
  SceneManager.load(Scene.new)
  assert_equal [true, true], kept.map(&:active?)
end

test "a right stick drives its own actions, and the buttons make room for it" do
  %i[left right aim_left aim_right aim_up aim_down jump].each { |action| Input.map(action) }
  Window.ui_height = 300
  aim = %i[aim_left aim_right aim_up aim_down]
  controls = Input.touch_controls(stick: %i[left right], right_stick: aim, buttons: { jump: "A" })
  assert_values [340, 240], controls.right_stick_center
  assert_operator controls.button_center(:jump).y, :<, 170
  finger_down controls.stick_center - Vec2.new(50, 0)
  finger_down controls.right_stick_center, finger: 1
  finger_move controls.right_stick_center - Vec2.new(0, 90), finger: 1
  finger_tap controls.button_center(:jump), finger: 2
  step
  assert_values [0, -1], Input.vector(*aim)
  assert_equal [-1, true], [Input.axis(:left, :right), Input.action_pressed?(:jump)]
  finger_up finger: 1
  step
  assert_equal [-1, 0], [Input.axis(:left, :right), Input.axis(:aim_up, :aim_down)]
  assert_refused("right_stick:") { Input.touch_controls(right_stick: [:left]) }
  assert_nil make_controls.right_stick_center
end
