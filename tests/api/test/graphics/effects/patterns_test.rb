# Two pixels by two: red and green above, blue and white below.
checker = lambda do
  Canvas.new(2, 2).draw_to do
    %i[red green blue white].each_with_index { |c, i| Graphics.draw_rect(i % 2, i / 2, 1, 1, c) }
  end
end

test "draw_tiled repeats an image within a rect" do
  image = checker.call
  draw_frame do
    image.draw_tiled(10, 0, 50, 20, scale: 10)
    image.draw_tiled(Transform2D.new(y: 30), 50, 20, scale: 10, offset: [10 + 2e12, 0])
  end
  { 5 => :black, 15 => :red, 25 => :green, 55 => :red, 65 => :black }
    .each { |x, color| assert_pixel color, x, 5 }
  assert_pixel :white, 5, 45
  assert_pixel :blue, 15, 45
end

test "draw_endless fills the view with parallax, far from the origin too" do
  image = checker.call
  camera = test_camera
  camera.target = [2e9 + 2, 0]
  layer = Transform2D.new(scale_x: 24, scale_y: 24, parallax: 0.5)
  draw_frame { camera.use { image.draw_endless(layer, along: :x) } }
  assert_pixel :red, 399, 310
  assert_pixel :green, 400, 310
  assert_pixel :white, 799, 330
  assert_pixel :black, 400, 299
  draw_frame { camera.use { image.draw_endless(layer) } }
  assert_pixel :white, 400, 299
end

test "a nine-slice keeps its border and stretches its middle" do
  panel = Canvas.new(6, 6).clear(:red).draw_to { Graphics.draw_rect(1, 2, 3, 3, :blue) }
  draw_frame do
    panel.draw_nine_slice(0, 0, 100, 50, border: [1, 2, 2, 1], scale: 2)
    panel.draw_nine_slice(200, 0, 3, 3, border: [1, 2, 2, 1], scale: 2)
  end
  [[1, 25], [96, 25], [50, 3], [50, 48], [201, 1]].each { |x, y| assert_pixel :red, x, y }
  [[2, 4], [95, 47]].each { |x, y| assert_pixel :blue, x, y }
  [[100, 25], [203, 1]].each { |x, y| assert_pixel :black, x, y }
end

test "patterns refuse what cannot be drawn" do
  image = checker.call
  assert_refused("middle") { image.draw_nine_slice(0, 0, 9, 9, border: 1) }
  assert_refused("border") { image.draw_nine_slice(0, 0, 9, 9) }
  assert_refused("scale") { image.draw_tiled(0, 0, 9, 9, scale: 0) }
  assert_refused("axis") { image.draw_endless(Transform2D.new, along: :z) }
end
