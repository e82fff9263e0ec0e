test "the fox in the turning room" do
  start at: [66, 9]
  run_to 69.3
  jump_to 72
  stop_at 74
  step 55
  Window.set_size(1280, 720)
  jumping true
  step 10
  assert_screenshot "platformer"
end
