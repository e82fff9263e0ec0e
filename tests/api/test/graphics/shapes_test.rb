test "the frame starts black, and clear covers all that came before" do
  step
  assert_pixel :black, 400, 300
  camera = test_camera
  draw_frame do
    Graphics.draw_rect(0, 0, 10, 10, :red, z: 99)
    camera.use { Graphics.clear(:blue) }
  end
  assert_pixel :blue, 5, 5
end

test "colours come in every form and bad ones are named" do
  s = sprite(:red)
  { orange: [255, 165, 0, 255], "#1234" => [17, 34, 51, 68], "#ff000080" => [255, 0, 0, 128],
    rgb(1, 2, 3) => [1, 2, 3, 255], light_grey: [192, 192, 192, 255] }.each do |given, channels|
    s.color = given
    assert_equal channels, s.color
  end
  assert_refused("#GG0000") { s.color = "#GG0000" }
  assert_refused("300") { s.color = [300, -5, 0] }
  assert_refused("rde", "red") { s.color = :rde }
  assert_refused("color") { s.color = 0xFF0000 }
  assert_refused("256") { rgb(256, 0, 0) }
end

test "a rect covers exactly its pixels, and its outline lies inside" do
  draw_frame do
    Graphics.draw_rect(10, 10, 5, 5, :red)
    Graphics.draw_rect_outline(20, 10, 5, 5, [0, 255, 0, 128])
  end
  assert_equal [0, 255, 255, 0], [9, 10, 14, 15].map { |x| pixel(x, 10)[0] }
  assert_equal [0, 128, 0, 128, 0], [19, 20, 22, 24, 25].map { |x| pixel(x, 12)[1] }
  assert_pixel [0, 128, 0], 20, 10
end

test "circles are round, with outlines and gradients" do
  draw_frame do
    Graphics.draw_circle(50, 50, 40, :red)
    Graphics.draw_circle_outline(150, 50, 40, :green)
    Graphics.draw_circle_gradient(250, 50, 40, :white, :black)
  end
  assert_pixel :red, 77, 77
  assert_pixel :black, 80, 80
  assert_pixel :green, 189, 50
  assert_pixel :black, 187, 50
  assert_pixel :gray, 270, 50, 6
  assert_refused("radius") { Graphics.draw_circle(0, 0, -1, :red) }
end

test "lines, triangles and turned rects" do
  draw_frame do
    Graphics.draw_line(10, 10, 20, 10, :red)
    Graphics.draw_line_thick(10, 30, 20, 30, 6, :green)
    Graphics.draw_triangle(100, 0, 140, 0, 100, 40, :blue)
    Graphics.draw_triangle_outline(200, 10, 240, 10, 200, 50, :yellow)
    Graphics.draw_rect_rotated(300, 50, 60, 10, 90, :cyan)
  end
  assert_equal [0, 255, 255, 0], [9, 10, 20, 21].map { |x| pixel(x, 10)[0] }
  assert_equal [0, 255, 255, 0], [26, 27, 32, 33].map { |y| pixel(15, y)[1] }
  { blue: [110, 10], black: [130, 30], yellow: [200, 30], cyan: [300, 75] }.each do |color, (x, y)|
    assert_pixel color, x, y
  end
  assert_pixel :black, 210, 20
end

test "polygons may be concave or cross themselves" do
  draw_frame do
    Graphics.draw_polygon([[0, 0], [90, 0], [90, 90], [60, 90], [60, 30], [30, 30], [30, 90], [0, 90]], :red)
    Graphics.draw_polygon([[100, 0], [190, 0], [100, 90], [190, 90]], :green)
    Graphics.draw_polygon_outline([[200, 10], [290, 10], [290, 90], [200, 90]], :blue)
  end
  [[:red, 15, 60], [:black, 45, 60], [:red, 75, 60], [:green, 145, 20], [:green, 145, 70],
   [:black, 110, 45], [:blue, 290, 50], [:black, 250, 50]].each { |probe| assert_pixel(*probe) }
  assert_refused("3 points") { Graphics.draw_polygon([[0, 0], [1, 1]], :red) }
end

test "shapes take a transform, with its origin and z" do
  t = Transform2D.new(x: 100, y: 100, z: 1, rotation: 90, origin_x: 20, origin_y: 5)
  draw_frame do
    Graphics.draw_rect(t, 40, 10, :red)
    Graphics.draw_rect(0, 0, 200, 200, :blue)
    Graphics.draw_circle(Transform2D.new(x: 300, y: 50, scale_x: 3), 10, :green)
    Graphics.draw_line(Transform2D.new(x: 400, y: 50), 0, 0, 20, 0, :yellow, 8)
    Graphics.draw_triangle(Transform2D.new(x: 500), 0, 0, 40, 0, 0, 40, :cyan)
  end
  [[:red, 100, 82], [:blue, 110, 100], [:green, 325, 50], [:black, 300, 65], [:yellow, 410, 53],
   [:cyan, 510, 10]].each { |probe| assert_pixel(*probe) }
end

test "a pass is ordered by layer, then z, then call" do
  low = sprite(:red, z: 50)
  low.layer = 99
  draw_frame do
    Graphics.draw_rect(0, 0, 10, 10, :green, z: 1)
    Graphics.draw_rect(0, 0, 20, 10, :blue)
    Graphics.draw_rect(15, 0, 5, 10, :yellow)
    low.draw
  end
  [[:green, 5, 5], [:blue, 12, 5], [:yellow, 17, 5], [:red, 22, 5]].each { |probe| assert_pixel(*probe) }
end

test "a polygon of many points is filled without gaps" do
  points = Array.new(2000) { |i| Vec2.new(400, 300) + (Vec2.from_angle(i * 0.18) * (i.even? ? 250 : 200)) }
  draw_frame { Graphics.draw_polygon(points, :red) }
  (102..497).each { |y| assert_pixel :red, 400, y }
  assert_pixel :black, 400, 45
end
