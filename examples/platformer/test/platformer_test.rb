test "the fox finds its way home without a mishap" do
  start
  run_home
  assert_operator world.coins_taken, :>=, 10
  assert_equal world.seconds, Storage[:best_time]
  press :space
  step 70
  assert_kind_of HomeScene, SceneManager.current
  press :space
  step
  assert_equal 0, SceneManager.current.world.coins_taken
end

test "a jump is higher the longer its key is held" do
  start
  assert_in_delta 1.5, jump_height(2), 0.4
  assert_in_delta 3.4, jump_height(40), 0.1
end

test "a jump counts just after leaving a ledge, and not later" do
  { 3 => true, 9 => false }.each do |frames_late, counts|
    start at: [101, 15]
    hold :right
    step_until { !fox.body.grounded? }
    release :right
    step frames_late
    press :space
    step
    assert_equal counts, fox.body.velocity_y < 0
    fox.body.velocity = [0, 0]
  end
end

test "a jump pressed just before landing counts" do
  start at: [5, 12]
  step_until { fox.position.y > 14.2 }
  hold :space
  step 10
  assert_operator fox.body.velocity_y, :<, -5
end

test "water sends the fox back to the last lantern" do
  start at: [49.5, 15]
  assert thing(Lantern).lit?
  hold :left
  step_until { fox.hurt? }
  release :left
  step_until { !fox.hurt? }
  assert_equal thing(Lantern).position, fox.position
end

test "spikes hurt" do
  start at: [24, 15]
  hold :right
  step_until(1) { fox.hurt? }
  assert_in_delta 26, fox.position.x, 0.3
end

test "a beetle bites from the side, and is stomped from above" do
  start at: [57, 15]
  beetle = thing(Beetle)
  step_until(3) { fox.hurt? }
  step_until { !fox.hurt? }
  fox.transform.position = beetle.position - Vec2.new(0, 1.2)
  step_until(1) { !world.things.include?(beetle) }
  refute fox.hurt?
end

test "the wheel turns its door back to a fox on the first bank" do
  start at: [76.5, 11]
  wheel = thing(Wheel)
  step_until { !wheel.turning? }
  assert_in_delta 180, wheel.transform.rotation
  assert_operator fox.position.distance_to(wheel.position), :<, 5
  fox.transform.position = [66, 9]
  step 160
  assert_in_delta 1, wheel.transform.forward.x
end

test "the clock waits at the title, and in a pause" do
  step 60
  start
  assert_operator world.seconds, :<, 0.1
  press :p
  step
  paused_at = world.seconds
  step 10
  assert_equal paused_at, world.seconds
  send_input "pad_down start"
  step 2
  assert_operator world.seconds, :>, paused_at
  send_input "focus_lost"
  step
  assert_kind_of PauseScene, SceneManager.current
end
