# `gmr test` runs each of these on a fresh game, with no window.

test "the player moves while a key is held" do
  player = game.instance_variable_get(:@player)
  hold :left
  step 60
  assert_in_delta 400 - Player::SPEED, player.transform.x
end

test "touching the coin scores" do
  hold :right
  step 40
  assert_equal 1, game.instance_variable_get(:@score)
end
