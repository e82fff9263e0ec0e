test "a timer rings once, in the frame that it is due" do
  rings = 0
  timer = Timer.after(0.5) { rings += 1 }
  step 29
  assert_equal [0, true], [rings, timer.active?]
  assert_near 1 / 60.0, timer.remaining
  step
  assert_equal [1, false], [rings, timer.active?]
  step 2
  assert_equal [1, "#<Timer ended>"], [rings, timer.inspect]
end

test "a repeating timer does not drift, and makes up for long frames within a limit" do
  rings = [0, 0, 0]
  [0.025, 0.005, 1e-30].each_with_index do |seconds, index|
    Timer.every(seconds) { rings[index] += 1 }
  end
  step 3
  assert_equal [2, 10], rings.first(2)
  assert_in_delta 3000, rings.last, 3
end

test "a timer can cancel itself and others, and start new ones" do
  log = []
  other = nil
  ticker = Timer.every(0.001) do
    log << :tick
    [ticker, other].each(&:cancel)
    Timer.after(0) { log << :next_frame }
  end
  other = Timer.after(0) { log << :cancelled }
  step
  assert_equal [:tick], log
  step
  assert_equal %i[tick next_frame], log
end

test "timers follow Time.scale" do
  Time.scale = 0
  timer = Timer.after(0.01) { nil }
  step 2
  assert_equal 0.01, timer.remaining
end

test "a timer refuses a wrong time or no block" do
  assert_refused("seconds") { Timer.after(-1) { nil } }
  assert_refused("seconds") { Timer.every(0) { nil } }
  assert_refused("finite") { Timer.after(Float::NAN) { nil } }
  assert_refused("block") { Timer.after(1) }
end
