cover = ->(color) { Graphics.draw_rect(-1000, -1000, 2000, 2000, color) }

test "a clip keeps exactly its rect, and nests" do
  draw_frame do
    Graphics.clip(Rect.new(10, 10, 20, 20)) do
      cover.call(:red)
      Graphics.clip([20, 20, 50, 50]) { cover.call(:blue) }
    end
  end
  { 9 => :black, 10 => :red, 19 => :red, 20 => :blue, 29 => :blue, 30 => :black }
    .each { |at, color| assert_pixel color, at, at }
end

test "a clip cuts an image without moving it, and blends it once" do
  image = Texture.load("halves.png")
  draw_frame { image.draw_ex(0, 0, 0, 4, [255, 255, 255, 128]) }
  points = [[5, 5], [20, 20], [40, 10], [60, 30], [70, 70]]
  whole = points.map { |x, y| pixel(x, y) }
  draw_frame { Graphics.clip(3, 3, 70, 70) { image.draw_ex(0, 0, 0, 4, [255, 255, 255, 128]) } }
  assert_equal(whole, points.map { |x, y| pixel(x, y) })
  assert_pixel :black, 2, 2
end

test "inside a camera a clip is in world units, and turns with it" do
  camera = test_camera
  camera.rotation = 45
  draw_frame { camera.use { Graphics.clip(-1, -1, 2, 2) { cover.call(:red) } } }
  assert_pixel :red, 430, 300
  assert_pixel :black, 422, 322
end

test "a clip around a camera cuts what the camera draws" do
  draw_frame { Graphics.clip(0, 0, 400, 600) { test_camera.use { cover.call(:red) } } }
  assert_pixel :red, 399, 300
  assert_pixel :black, 400, 300
end

test "a clip is not a pass, and splits no batch" do
  draw_frame do
    Graphics.clip(0, 0, 10, 10) { Graphics.draw_rect(0, 0, 20, 20, :red, z: 1) }
    Graphics.clip(50, 50, 10, 10) { Graphics.draw_rect(0, 0, 20, 20, :green, z: 2) }
    Graphics.draw_rect(0, 0, 20, 20, :blue)
  end
  assert_pixel :red, 5, 5
  assert_pixel :blue, 15, 15
  assert_equal 1, System.stats[:draw_calls]
end

test "an empty clip hides all, a vast one nothing, and a negative one is refused" do
  draw_frame do
    Graphics.clip(-1e300, -1e300, 2e300, 2e300) { cover.call(:red) }
    Graphics.clip(5, 5, 0, 10) { cover.call(:blue) }
  end
  assert_pixel :red, 5, 8
  assert_refused("width") { Graphics.clip(0, 0, -1, 1) { nil } }
  assert_refused("Rect") { Graphics.clip(1, 2) { nil } }
end
