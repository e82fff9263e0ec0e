test "the village at dusk" do
  start_with(deeds: [])
  tick 60
  Window.set_size(1280, 720)
  tick
  assert_screenshot "rpg"
end
