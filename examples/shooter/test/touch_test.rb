[[390, 844], [844, 390], [480, 520]].each do |width, height|
  test "two thumbs start, pause, finish and start again at #{width} by #{height}" do
    Window.set_size(width, height)
    step
    %w[Launch || Resume].each do |button|
      finger_tap button
      step 2
    end
    battle = SceneManager.current
    controls = battle.touch_controls
    assert battle.view.camera.visible_bounds.inflate(0.01).contains?(FIELD)

    from = battle.view.share_of(battle.ship.position)
    finger_down controls.stick_center - Vec2.new(0, 50)
    finger_tap controls.button_center(:nova), finger: 1
    step 20
    finger_up
    moved = battle.view.share_of(battle.ship.position) - from
    assert_in_delta(-90, moved.angle, 5, "the ship goes up the screen")
    assert_equal 2, battle.ship.novas

    finger_down controls.button_center(:fire), finger: 1
    play_until { battle.score > 0 }
    finger_up finger: 1
    play_until { ended? }
    step 100
    finger_tap "Fly again"
    step
    assert_equal 4, SceneManager.current.ship.shields
  end
end
