test "a round is played to victory, and its score is kept" do
  battle = start_round
  fight_to_the_end(battle)
  assert_equal "Victory!", scene.headline
  assert_operator battle.score, :>=, 2000
  assert_equal battle.score, Storage.get(:high_score)
end

test "a player who stands still is wrecked, and can play again" do
  Storage.set(:high_score, 9000)
  start_round
  step_until(90) { scene.is_a?(ResultScene) }
  6.times do # still firing
    press :space
    step 8
    click "Play again"
    step 6
  end
  assert_equal "Wrecked", scene.headline
  step 10
  assert_equal 9000, Storage.get(:high_score)
  assert_equal Player::MODEL.armour, start_round.player.health
end

test "the turret follows the mouse while the hull turns" do
  battle = start_round
  send_input "mouse_move 80 0"
  hold :a
  step 40
  assert_operator battle.player.position.x, :<, -1
  assert_in_delta(-1, battle.player.transform.forward.x)
  assert_operator battle.player.turret.forward.y, :<, -0.95
end

test "the edge keeps the player on the island" do
  player = start_round.player
  hold :s
  step 80, dt: 0.05
  assert_operator player.position.y, :<, 7
end

test "the pause menu stops the battle until it is closed" do
  player = start_round.player
  hold :d
  step 10
  press :escape
  step
  assert_kind_of PauseScene, scene
  paused_at = player.position
  step 10
  assert_equal paused_at, player.position

  send_input "pad_down start"
  step 2
  assert_kind_of PlayScene, scene
  assert_operator player.position.x, :>, paused_at.x
  send_input "focus_lost"
  step
  assert_kind_of PauseScene, scene
end

test "a menu answers to the mouse" do
  step
  click "Play"
  step
  assert_kind_of PlayScene, scene
end

test "a key that is chosen in the options fires, and is stored" do
  step
  %w[Options Fire].each do |name|
    click name
    step 2
  end
  press :f
  step
  assert_equal %w[f mouse_left gamepad_right_trigger gamepad_a], Storage[:bindings]["driving/fire"]
end
