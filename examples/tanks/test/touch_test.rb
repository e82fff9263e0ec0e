[[390, 844], [844, 390], [480, 520]].each do |width, height|
  test "two thumbs start, pause, win and start again at #{width} by #{height}" do
    Window.set_size(width, height)
    step
    %w[Options Back Play || Resume].each do |button|
      finger_tap button
      step 2
    end
    battle = scene.battle
    @thumbs = { left: scene.touch_controls.stick_center, right: scene.touch_controls.right_stick_center }
    @thumbs.values.each_with_index { |place, finger| finger_down place, finger: finger }
    fight_to_the_end(battle)
    assert_equal "Victory!", scene.headline
    2.times { |finger| finger_up finger: finger }
    step 100
    finger_tap "Play again"
    step
    assert_equal 1, scene.wave
  end
end
