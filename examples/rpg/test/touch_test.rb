[[390, 844], [844, 390], [480, 520]].each do |width, height|
  test "two thumbs start, pause, finish and start again at #{width} by #{height}" do
    Window.set_size(width, height)
    @by_touch = true
    tick
    tap_on :options, :back, :new_game, :begin
    hear_out
    tap_on :journal, [:slot, 0], :quests, :save, [:save, 1], :back, :back
    assert adventure.armed?
    fetch_the_ember
    tap_on :stay # too soon
    assert_instance_of Ending, scene
    tick 40
    tap_on :title, :new_game, :begin
    assert_empty adventure.quests
  end
end
