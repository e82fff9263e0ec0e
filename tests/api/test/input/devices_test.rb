test "a key is pressed, held and released" do
  states = [["key_down space"], [], ["key_up space"]].map do |lines|
    lines.each { |line| send_input(line) }
    step
    [Input.key_pressed?(:space), Input.key_down?(:space), Input.key_released?(:space)]
  end
  assert_equal [[true, true, false], [false, true, false], [false, false, true]], states
end

test "keys have second names, constants and Arrays" do
  %w[0 enter right_control].each { |key| send_input("key_down #{key}") }
  step
  [:"0", :zero, :num_0, :return, "enter", :ctrl, Input::KEY_ENTER, %i[a enter]].each do |key|
    assert Input.key_down?(key)
  end
  refute Input.key_down?(%i[left_control shift alt])
  refute Input.key_down?([])
end

test "a wrong name is refused with the nearest" do
  send_input("key_down a")
  step
  assert_refused("spcae", "space") { Input.key_down?(%i[a spcae]) }
  assert_refused("midle", "middle") { Input.mouse_down?(:midle) }
  assert_refused("strat", "start") { Input.gamepad_down?(:strat) }
  assert_refused("leftx", "left_x") { Input.gamepad_axis(:leftx) }
  assert_refused("0 to 3") { Input.gamepad_down?(:a, 4) }
  assert_refused("nil") { Input.key_down?(nil) }
  assert_refused("dead zone") { Input.dead_zone = 1 }
  assert_refused("duration") { Input.rumble(duration: -1) }
end

test "presses and characters come one at a time, for one frame" do
  ["key_down h", "key_down return", "text hé"].each { |line| send_input(line) }
  step
  assert_equal [:h, Input::KEY_RETURN, nil], Array.new(3) { Input.key_pressed }
  assert_equal [104, 233, nil], Array.new(3) { Input.char_pressed }
  assert_equal "hé", Input.text
  step
  assert_equal "", Input.text
end

test "a repeat is no press" do
  send_input("key_down backspace")
  step(2)
  refute Input.key_repeated?(:backspace)
  send_input("key_repeat backspace")
  step
  assert Input.key_repeated?(:backspace)
  refute Input.key_pressed?(:backspace)
end

test "the mouse has buttons and a wheel" do
  ["mouse_down left", "mouse_down back", "mouse_wheel 1", "mouse_wheel 2"].each do |line|
    send_input(line)
  end
  step
  assert Input.mouse_pressed?
  assert Input.mouse_down?(Input::MOUSE_SIDE)
  refute Input.mouse_down?(:right)
  assert_equal 3, Input.mouse_wheel
  send_input("mouse_up left")
  step
  assert Input.mouse_released?(:left)
  assert_equal 0, Input.mouse_wheel
end

test "the mouse is in the units of the screen and of the current camera" do
  send_input("mouse_move #{Window.width / 2} #{Window.height}")
  step
  assert_equal Window.height, Input.mouse_world_y
  Window.ui_height = 100
  assert_near 100, Input.mouse_y
  Camera2D.current = Camera2D.new(target: [7, 1], view_height: 10)
  assert_near [7, 6], [Input.mouse_world_x, Input.mouse_world_y]
  assert_near Vec2.new(7, 6), Input.mouse_world_position
end

test "the first touch is also the mouse" do
  ["touch_down 0 10 20", "touch_down 1 30 40"].each { |line| send_input(line) }
  step
  assert_equal [[0, 10, 20], [1, 30, 40]], (Input.touches.map { |t| [t.id, t.x, t.y] })
  assert_equal Input.touches.first.position, Input.mouse_position
  assert Input.mouse_pressed?(:left)
end

test "gamepads answer together or by number" do
  assert_equal [], Input.gamepads
  ["pad_down a 2", "pad_axis left_x 0.1", "pad_axis left_x -1 2"].each { |line| send_input(line) }
  step
  assert_equal [0, 2], Input.gamepads
  assert_equal [true, false, true], ([nil, 0, 2].map { |pad| Input.gamepad_pressed?(:a, pad) })
  assert_equal [-1, 0], [Input.gamepad_axis(:left_x), Input.gamepad_axis(:left_x, 0)]
  Input.dead_zone = 0
  assert_near 0.1, Input.gamepad_axis(:left_x, 0)
  assert_same Input, Input.rumble(strength: 0.5, pad: 2)

  send_input("pad_disconnected 2")
  step
  assert Input.gamepad_released?(:a)
  assert_equal [0], Input.gamepads
end

test "the dead zone can be changed" do
  assert_settable Input, dead_zone: 0.4
end

test "the ISO key and Menu can be bound" do
  Input.map(:extra, :iso, :menu)
  press :intl_backslash
  step
  assert Input.action_pressed?(:extra)
  assert_equal :intl_backslash, Input.key_pressed
end

test "a tap within one frame is listed for that frame, and a longer touch goes when it lifts" do
  ["touch_down 0 10 20", "touch_down 1 30 40", "touch_up 1"].each { |line| send_input(line) }
  step
  assert_equal [10, 30], Input.touches.map(&:x)
  send_input "touch_up 0"
  step
  assert_empty Input.touches
end

test "each click of a frame is where its button went down" do
  areas = [0, 50, 100].map { |x| Area.new(Transform2D.new(x: x), Rect.new(0, 0, 50, 50)) }
  click 10, 10
  ["touch_down 0 60 10", "touch_move 0 110 10"].each { |line| send_input(line) }
  step
  assert_equal [true, true, false], areas.map(&:clicked?)
  assert_equal [false, false, true], areas.map(&:hovered?)
  assert_values [[10, 10], [60, 10]], Input.clicks
  assert_empty Input.clicks(%i[right middle])
  Camera2D.current = Camera2D.new(target: [0, 0], view_height: 600)
  assert_values [-390, -290], Input.world_clicks(:left).first
  step
  assert_empty Input.clicks
end

test "a resting mouse and finger keep their place in the window when the screen changes" do
  send_input "touch_down 0 400 300"
  step
  Window.set_virtual_resolution(400, 100)
  assert_values [[200, 50], [200, 50]], [Input.mouse_position, Input.touches.first.position]
  send_input "resize 1600 600"
  step
  assert_values [100, 50], Input.mouse_position
  Window.clear_virtual_resolution
  assert_values [400, 300], Input.mouse_position
end

test "a test can click in the units of the UI" do
  Window.ui_height = 360
  click 100, 100
  click 100, 100, ui: true
  step
  assert_values [[60, 60], [100, 100]], Input.clicks
end

test "a composition lasts until it is replaced, and is shown unless the game asks for it" do
  send_input "composition ka"
  step(2)
  assert_pixel [22, 24, 32], 2, 598
  on_update { @seen = Input.composition }
  step
  assert_equal ["ka", ""], [@seen, Input.text]
  assert_pixel :black, 2, 598
  send_input 'composition ""'
  step
  assert_equal "", @seen
end
