test "a stone strikes the last castle" do
  Window.set_size(960, 540)
  Graphics.antialias = true
  SceneManager.load(Siege.new(2))
  step 30
  throw_at Vec2.new(-0.5, -4.6), seconds: 0.7, frames: 66
  assert_screenshot "catapult"
end
