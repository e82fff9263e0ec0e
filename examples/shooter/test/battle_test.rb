test "a pilot who aims and has shields to spare beats the Warden" do
  battle = start_battle
  battle.ship.shields = 60
  most_bullets = 0
  hold :space
  play_until do
    chase(battle)
    most_bullets = [most_bullets, battle.bullets.count].max
    ended?
  end
  assert_equal "The way is clear", SceneManager.current.verdict
  assert most_bullets > 2000, "only #{most_bullets} bullets flew at once"
  assert_equal battle.score, Storage[:best]
end

test "a pilot who does nothing is lost, and can fly again" do
  start_battle
  play_until { ended? }
  press :space # a last shot
  step 100
  assert_equal "Lost in the dark", SceneManager.current.verdict
  press :enter
  step
  assert_equal 4, SceneManager.current.ship.shields
end

test "a nova clears the bullets around the ship" do
  battle = start_battle
  battle.bullets.fire(:pink, from: CENTER, speed: 10, count: 50)
  press :x
  step
  assert_equal [0, 2], [battle.bullets.count, battle.ship.novas]
end

test "a key pauses the battle, and so does leaving the window" do
  battle = start_battle
  scenes = ["key_down p", "pad_down start", "focus_lost"].map do |event|
    send_input event
    step 2
    SceneManager.current.class
  end
  assert_equal [Pause, battle.class, Pause], scenes
end
