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

test "the keys throw too, and a siege with no stones left is lost" do
  hold :left
  step 90
  Siege::STONES.times do
    press :space
    step 70
  end
  step 420
  assert_equal :lost, siege.verdict
  tap_on "Try again"
  assert_equal Siege::STONES, siege.catapult.stones_left
end
