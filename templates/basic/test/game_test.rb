# `gmr test` runs each of these on a fresh game, with no window.

test "the player moves while a key is held" do
  player = game.instance_variable_get(:@player)
  from = player.transform.x
  hold :left
  step 30
  assert_in_delta from - (Player::SPEED / 2), player.transform.x
end

test "touching the coin scores" do
  hold :right
  step 40
  assert_equal 1, game.instance_variable_get(:@score)
end

[[390, 844], [844, 390], [480, 520]].each do |width, height|
  test "a finger pauses, wins and starts again at #{width} by #{height}" do
    Window.set_size(width, height)
    step
    player = game.instance_variable_get(:@player)
    stick = Input.touch_controls(stick: %i[left right up down]).stick_center
    %w[|| Resume].each do |button|
      finger_tap button
      step
    end

    finger_down stick
    1000.times do
      break if UI.find("You win!")

      finger_move stick + ((game.send(:coin_position) - player.transform.position).normalized * 70)
      step dt: 0.05
    end
    finger_up
    finger_tap "Play again"
    step
    assert UI.find("Coins: 0 of #{GOAL}")
  end
end
