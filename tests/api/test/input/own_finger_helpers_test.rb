def finger_up(count)
  [:top_level, count]
end
TestCase.include(Module.new { define_method(:finger_move) { :included } })
TestCase.prepend(Module.new { define_method(:finger_down) { |point| super(point * 2) } })

test "a game's own finger helpers win, and can wrap the engine's" do
  assert_equal [[:top_level, 2], :included], [finger_up(2), finger_move]
  finger_down Vec2.new(10, 20)
  step
  assert_values [20, 40], Input.touches.first.position
end
