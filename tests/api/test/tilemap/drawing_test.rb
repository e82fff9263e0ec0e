test "a tilemap is drawn pixel for pixel outside a camera, with flips and a tint" do
  map = Tilemap.new(Texture.load("halves.png"), 24, 24, 3, 1)
  map.set(0, 0, 0).set(1, 0, 0, flip_x: true).set(2, 0, 0, flip_diagonal: true, flip_y: true)
  on_draw { map.draw(10, 0).draw(10, 100, [255, 0, 0]) }
  step
  assert_pixel :black, 9, 5
  assert_pixel :red, 10, 5
  assert_pixel :blue, 33, 5
  assert_pixel :blue, 34, 5
  assert_pixel :red, 57, 5
  assert_pixel :blue, 70, 11
  assert_pixel :red, 70, 12
  assert_pixel :black, 33, 105
end

test "draw_region puts its first cell at the position" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 4, 4).fill(0).set(2, 1, 1)
  on_draw { map.draw_region(100, 100, 2, 1, 9, 1) }
  step
  assert_pixel :green, 100, 100
  assert_pixel :red, 147, 123
  [[99, 100], [148, 100], [100, 124], [100, 99]].each { |x, y| assert_pixel :black, x, y }
end

test "a tilemap takes its place by layer and z" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 1, 1).fill(1)
  above = map.dup
  above.layer = 101
  on_draw do
    map.draw(0, 0, z: 1).draw(Transform2D.new(x: 24, z: 1)).draw(48, 0)
    above.draw(72, 0)
    map.draw(96, 0, layer: 101).draw(Transform2D.new(x: 120), z: 1)
    Graphics.draw_rect(0, 0, 144, 24, :red)
  end
  step
  [5, 29, 77, 101, 125].each { |x| assert_pixel :green, x, 5 }
  assert_pixel :red, 53, 5
end

test "no zoom, turn or filter shows a seam or a neighbour in the sheet" do
  Window.set_size(48, 32)
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 200, 200).fill(1)
  camera = Camera2D.new(target: [100.013, 99.97], view_height: 4)
  on_draw { camera.use { map.draw(0, 0) } }
  [[1, 0], [0.37, 0], [1.7, 33], [0.05, 45], [9.3, 181]].each_with_index do |(zoom, turn), i|
    i.odd? ? Window.set_filter_bilinear : Window.set_filter_point
    camera.zoom = zoom
    camera.rotation = turn
    step
    colors = Array.new(48 * 32) { |at| pixel(at % 48, at / 48) }
    assert_equal [[0, 255, 0, 255]], colors.uniq
  end
end

test "a map with more cells than the frame has quads draws as its own minimap" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 2500, 2500).fill(1)
  map.fill_rect(1250, 0, 1250, 2500, 2)
  draw_frame { map.draw(Transform2D.new(scale_x: 0.001, scale_y: 0.001)) }
  assert_pixel :green, 0, 0
  assert_pixel :blue, 59, 59
  assert_pixel :black, 60, 60
end

test "a tile that the sheet lacks gives one warning" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 2, 1).fill(8)
  on_draw { map.draw(0, 0) }
  assert_equal(1, capture_output { step(2) }.lines.count { |line| line.include?("tile 8") })
  assert_pixel :black, 5, 5
end

test "a tilemap with an area warns when it is drawn at another size than it collides" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 2, 1)
  on_draw { map.draw(0, 0) }
  assert_equal("", capture_output { step })
  Area.new(Transform2D.new, map)
  assert_includes capture_output { step }, "pixels_per_unit"
end
