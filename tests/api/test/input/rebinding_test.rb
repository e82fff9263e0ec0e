def send_all(*lines)
  lines.each { |line| send_input(line) }
  step
end

test "a captured key is hidden from the game, with its text and repeats" do
  caught = []
  capture = Input.capture { |control| caught << control }
  assert Input.capturing?
  send_all("key_down k", "text k", "key_down j")
  assert_equal [[:k], false, true, ""], [caught, Input.key_down?(:k), Input.key_down?(:j), Input.text]
  refute capture.active? || Input.capturing?
  send_all("key_repeat k", "text k")
  assert_equal "", Input.text
  send_all("key_up k", "key_down k", "text k")
  assert_equal [true, "k"], [Input.key_pressed?(:k), Input.text]
end

test "a stick is captured as it passes half way, and stays hidden until it comes back" do
  caught = []
  send_all("pad_axis left_y 1")
  Input.capture { |control| caught << control }
  send_all("pad_axis left_y 0.9", "pad_axis right_x -0.2")
  assert_empty caught
  send_all("pad_axis right_x -0.7", "pad_axis right_x -1")
  assert_equal [[:gamepad_right_stick_left], false], [caught, Input.gamepad_down?(:right_stick_left)]
  send_all("pad_axis right_x 0", "pad_axis right_x -1")
  assert Input.gamepad_pressed?(:right_stick_left)
end

test "a capture can start the next, be cancelled, and waits while its scene is covered" do
  caught = []
  Input.capture { |first| Input.capture { |second| caught.push(first, second) } }
  send_all("mouse_down right")
  send_all("pad_down x")
  assert_equal %i[mouse_right gamepad_x], caught

  Input.capture { flunk "it was cancelled" }.cancel
  Input.capture { flunk "it was cancelled" }
  Input.cancel_capture
  send_all("key_down a")
  assert Input.key_down?(:a)

  SceneManager.load(Class.new(Scene) { define_method(:init) { Input.capture { |control| caught << control } } }.new)
  SceneManager.push(Scene.new)
  send_all("key_down b")
  SceneManager.pop
  send_all("key_down c")
  assert_equal :c, caught.last
end

test "rebinding replaces the controls of one device" do
  Input.map(:jump, %i[space w], mouse: :left, gamepad: :a, pad: 1)
  Input.map(:close, :escape, context: :menu)
  Input.rebind(:jump, :k).rebind(:jump, "gamepad_y").rebind(:close, :q)
  assert_equal({ "jump" => %w[k mouse_left gamepad_y], "menu/close" => %w[q] }, Input.bindings)
  send_all("pad_down y 0")
  refute Input.action_down?(:jump)
  send_all("pad_down y 1")
  assert Input.action_down?(:jump)
  assert_refused("jump") { Input.rebind(:jmup, :k) }
  assert_refused("space") { Input.rebind(:jump, :spcae) }
end

test "stored bindings leave newer actions alone, and bad ones change nothing" do
  Input.map(:jump, :k)
  Input.map(:close, :q, context: :menu)
  Storage[:keys] = Input.bindings
  Input.map(:jump, :space).map(:dash, :x).map(:close, :escape, context: :menu)
  assert_refused("nope") { Input.bindings = { "jump" => ["j"], "dash" => ["nope"] } }
  assert_refused("Hash") { Input.bindings = nil }
  assert_equal ["space"], Input.bindings["jump"]
  Input.bindings = Storage[:keys]
  assert_equal({ "dash" => ["x"], "jump" => ["k"], "menu/close" => ["q"] }, Input.bindings)
end

test "a label follows the last device" do
  Input.map(:fire, :left_shift, mouse: :left, gamepad: :right_trigger).map(:map, :comma).map(:none)
  labels = ["key_down a", "pad_down a", "mouse_down right", "touch_down 0 5 5"].map do |line|
    send_all(line)
    [Input.last_device, Input.label(:fire), Input.label(:map)]
  end
  assert_equal [[:keyboard, "Left Shift", ","], [:gamepad, "RT", ","], [:mouse, "Left Click", ","],
                [:touch, "Left Click", ","]], labels
  assert_equal "", Input.label(:none)
end

test "a nudged mouse and a trembling stick do not change the last device" do
  send_all("mouse_move 100 100", "key_down a", "mouse_move 102 101", "pad_axis left_x 0.1")
  assert_equal :keyboard, Input.last_device
  send_all("mouse_move 150 100")
  assert_equal :mouse, Input.last_device
end

test "a held action repeats, even while time stands still" do
  Input.map(:down, gamepad: :left_stick_down)
  Time.scale = 0
  send_input("pad_axis left_y 1")
  assert_equal([0, 24, 30, 36], (0...40).select { step.then { Input.action_repeated?(:down) } })
  send_all("pad_axis left_y 0")
  refute Input.action_repeated?(:down)
end
