[[390, 844], [844, 390], [480, 520]].each do |width, height|
  test "two thumbs start, pause, finish and start again at #{width} by #{height}" do
    Window.set_size(width, height)
    step
    %w[Play || Resume].each do |button|
      finger_tap button
      step 2
    end
    assert_in_delta 15, [world.camera.visible_width, world.camera.visible_height].min
    @controls = SceneManager.current.touch_controls
    run_home
    running false
    step 70
    finger_tap "Play again"
    step
    assert_equal 0, SceneManager.current.world.coins_taken
  end
end
