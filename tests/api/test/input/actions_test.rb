test "an action answers to keys, the mouse and gamepads" do
  Input.map(:fire, %i[x z], mouse: :right, gamepad: %i[a right_trigger])
  [%w[key z], %w[mouse right], %w[pad right_trigger]].each do |device, control|
    send_input("#{device}_down #{control}")
    step
    assert Input.action_pressed?(:fire)
    assert Input.action_down?(:fire)
    send_input("#{device}_up #{control}")
    step
    assert Input.action_released?(:fire)
    refute Input.action_down?(:fire)
  end
end

test "an action is released with the last of its controls" do
  Input.map(:jump, %i[space w])
  %w[space w].each { |key| send_input("key_down #{key}") }
  step
  send_input("key_up w")
  step
  refute Input.action_released?(:jump)
  send_input("focus_lost")
  step
  assert Input.action_released?(:jump)
end

test "mapping again replaces, and a bad mapping changes nothing" do
  Input.map(:jump, :space).map(:jump, :w)
  assert_refused("spcae", "space") { Input.map(:jump, %i[space spcae]) }
  assert_refused("gampad", "gamepad") { Input.map(:jump, :space, gampad: :a) }
  send_input("key_down space")
  step
  refute Input.action_down?(:jump)
  send_input("key_down w")
  step
  assert Input.action_down?(:jump)
end

test "an action without controls is false, and one never mapped is refused" do
  Input.map(:jump, :space).map(:duck, :space)
  send_input("key_down space")
  step
  Input.unmap(:jump)
  assert_equal [false, true], [Input.action_down?(:jump), Input.action_down?(:duck)]
  Input.clear_mappings
  refute Input.action_down?(:duck)
  assert_refused("jmup", "jump") { Input.action_down?(:jmup) }
  assert_refused("jmup", "jump") { Input.on(:jmup) { nil } }
  assert_refused("jmup", "jump") { Input.off(:jmup) }
end

test "the input block works in any object, with any name for an action" do
  player = Class.new do
    def initialize
      input do |i|
        i.select :enter
        i.inspect :i, :enter
        i.open mouse: :left
      end
      input { throw :enter }
    end
  end
  player.new
  ["key_down enter", "mouse_down left"].each { |line| send_input(line) }
  step
  %i[select inspect open throw].each { |action| assert Input.action_down?(action) }
  assert_refused("block") { input }
end

test "axis and vector are analogue, and a diagonal is no faster" do
  %i[left right up down].each { |way| Input.map(way, way, gamepad: :"left_stick_#{way}") }
  send_input("pad_axis left_x -0.6")
  step
  assert_near(-0.5, Input.axis(:left, :right))
  ["pad_axis left_x 0", "key_down right", "key_down up"].each { |line| send_input(line) }
  step
  assert_near Vec2.new(1, -1).normalized, Input.vector(:left, :right, :up, :down)
  send_input("key_down left")
  step
  assert_equal 0, Input.axis(:left, :right)
end

test "an action can belong to one gamepad" do
  Input.map(:first, gamepad: :a, pad: 0).map(:second, gamepad: :a, pad: 1)
  send_input("pad_down a 1")
  step
  assert_equal [false, true], [Input.action_down?(:first), Input.action_down?(:second)]
end

test "Input.map takes a block" do
  result = Input.map do |i|
    i.action :jump, key: :space
    i.action :fire, keys: %i[z x], mouse: :left
  end
  assert_same Input, result
  press :space, :x
  step
  assert Input.action_pressed?(:jump)
  assert Input.action_pressed?(:fire)
  click 1, 1
  step
  assert Input.action_pressed?(:fire)
  assert_refused("spcae", "space") { Input.map { |i| i.action :jump, key: :spcae } }
  assert_refused("action") { Input.map }
  assert_refused("action") { Input.map(nil, :space) }
end
