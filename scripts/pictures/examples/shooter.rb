test "the Warden fills the screen" do
  battle = start_battle
  hold :space
  play_until do
    battle.ship.shields = 4
    chase(battle)
    battle.bullets.count > 2000 && battle.instance_variable_get(:@lens).damage < 0.05
  end
  Window.set_size(960, 540)
  step
  assert_screenshot "shooter"
end
