[[390, 844], [844, 390], [480, 520]].each do |width, height|
  test "a finger pauses and wins the game at #{width} by #{height}, with all of it in view" do
    Window.set_size(width, height)
    step 2
    assert Camera2D.current.visible_bounds.inflate(0.01).contains?(Siege::STAGE)
    %w[|| Resume].each { |button| tap_on button }
    ["Next castle", "Next castle", "Play again"].each do |button|
      step 30
      [1.7, 1.9, 1.5, 2.1, 1.3, 1.7].each do |seconds|
        siege.castle.imps.first&.then { |imp| throw_at imp.transform.position, seconds: seconds }
      end
      step 150
      assert_equal :won, siege.verdict
      tap_on button
    end
    assert_equal 0, siege.number
  end
end

test "leaving the window pauses the game, and gives up a pull" do
  finger_down Vec2.new(300, 100)
  step
  finger_move Vec2.new(200, 200)
  step
  send_input "focus_lost"
  step
  tap_on "Resume"
  assert_equal Siege::STONES, siege.catapult.stones_left
end
