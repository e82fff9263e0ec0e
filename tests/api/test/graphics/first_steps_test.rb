test "screen and world points convert" do
  camera = test_camera
  camera.target = Vec2.new(10, 0)
  assert_values [[424, 324], [11, 1]],
                [camera.world_to_screen(Vec2.new(11, 1)), camera.screen_to_world(Vec2.new(424, 324))]
end

test "textures are cached by path" do
  assert_values [true], [Texture.load("red.png").equal?(Texture.load("red.png"))]
end

test "a sprite needs a transform" do
  assert_refused { Sprite.new(Texture.load("red.png")) }
  assert_refused("Transform2D") { Sprite.new(Texture.load("red.png"), nil) }
end
