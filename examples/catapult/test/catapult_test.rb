module Playing
  def siege
    SceneManager.current
  end

  def resize(width, height)
    send_input "resize #{width} #{height}"
    step 2
  end

  # Drags a finger so that the stone comes down on a point after some seconds.
  def throw_at(point, seconds: 1.4)
    velocity = ((point - siege.catapult.muzzle) / seconds) - (Physics.gravity * ((seconds + Time.fixed_step) / 2))
    start = Vec2.new(Window.width * 0.7, Window.height * 0.4)
    pull = velocity / Catapult.velocity_for(Vec2.new(1, 0)).x * (Window.height / Window.ui_height)
    ["touch_down 0 #{start.to_a.join(' ')}", "touch_move 0 #{(start - pull).to_a.join(' ')}",
     "touch_up 0"].each do |event|
      send_input event
      step 2
    end
    step 200
  end

  def tap_on(text)
    rect = UI.find(text).rect
    assert Rect.new(0, 0, Window.ui_width, Window.ui_height).contains?(rect), "#{text} is cut off"
    send_input "touch_down 0 #{(rect.center * (Window.height / Window.ui_height)).to_a.join(' ')}"
    step 2
    send_input "touch_up 0"
    step 40
  end
end
TestCase.include(Playing)

# No test looks at the picture, and plain edges are quicker to draw.
setup { Graphics.antialias = false }

test "every castle stands until it is hit" do
  Castle::PLANS.each_index do |number|
    SceneManager.load(Siege.new(number))
    step
    imps = siege.castle.imps.dup
    step 400
    assert_equal imps, siege.castle.imps
    assert siege.castle.bridge.none?(&:broken?)
  end
end

test "a stone on the bridge breaks it" do
  step 60
  throw_at Vec2.new(5.5, 0.5), seconds: 1.9
  assert siege.castle.bridge.any?(&:broken?)
end

[[390, 844], [844, 390], [480, 520]].each do |width, height|
  test "a finger wins the game at #{width} by #{height}, with all of it in view" do
    resize width, height
    assert Camera2D.current.visible_bounds.inflate(0.01).contains?(Siege::STAGE)
    ["Next castle", "Next castle", "Play again"].each do |button|
      step 30
      [1.7, 1.9, 1.5, 2.1, 1.3, 1.7].each do |seconds|
        siege.castle.imps.first&.then { |imp| throw_at imp.transform.position, seconds: seconds }
      end
      step 90
      assert_equal :won, siege.verdict
      tap_on button
    end
    assert_equal 0, siege.number
  end
end

test "the keys throw too, and a siege with no stones left is lost" do
  hold :left
  step 90
  Siege::STONES.times do
    press :space
    step 70
  end
  step 360
  assert_equal :lost, siege.verdict
  tap_on "Try again"
  assert_equal Siege::STONES, siege.catapult.stones_left
end
