test "the game is played from its title to its end" do
  tick 2
  tap_pad :a
  send_input "text Ana"
  tick
  send_input "key_down enter"
  tick
  send_input "key_up enter"
  hear_out
  assert_equal ["Ana", ["sword"]], [adventure.name, adventure.bag.compact]

  tap_pad :start, :a, :b
  assert adventure.armed?
  fetch_the_ember
  assert_instance_of Ending, scene
  assert_equal({ "ember" => "done", "glowcaps" => "done" }, adventure.quests)
  assert_equal %w[potion sword], adventure.bag.compact
end
