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
  talk_to :pim
  walk_to [25, 17]
  walk_to [22.5, 15.5]
  walk_to(Village::MOUTH) { adventure.place == :cave }

  Cave::GLOWCAPS.values_at(2, 0, 1).each { |place| walk_to place }
  walk_to(Cave::LAIR) { adventure.done?("moth") }
  walk_to(world.place.figures.grep(Pickup).last.position) { adventure.done?("ember") }
  hear_out
  walk_to(Cave::MOUTH) { adventure.place == :village }

  walk_to [22.5, 15.5]
  talk_to :pim
  walk_to [22.5, 16.5]
  talk_to :maren
  assert_instance_of Ending, scene
  assert_equal({ "ember" => "done", "glowcaps" => "done" }, adventure.quests)
  assert_equal %w[potion sword], adventure.bag.compact
end
