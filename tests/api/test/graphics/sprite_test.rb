test "a sprite shows its source rect, flipped and tinted" do
  s = sprite(:sheet)
  assert_equal [96, 48, Rect.new(0, 0, 96, 48)], [s.width, s.height, s.source_rect]
  s.source_rect = Rect.new(0, 0, 48, 48)
  s.flip_x = s.flip_y = true
  s.alpha = 0.5
  draw_frame { s.draw }
  assert_equal [48, true, true, 0.5], [s.width, s.flipped_x?, s.flipped_y?, s.alpha]
  assert_pixel [128, 0, 128], 5, 5
  assert_pixel [128, 0, 0], 40, 40
  assert_pixel :black, 50, 5
end

test "a sprite's parts can be swapped, and z is its transform's" do
  s = sprite(:red)
  s.texture = Texture.load("blue.png")
  s.transform = Transform2D.new(x: 50)
  s.z = 4
  GC.start
  draw_frame { s.draw }
  assert_equal [4, 100], [s.transform.z, s.layer]
  assert_pixel :blue, 60, 10
  assert_same s.transform, s.dup.transform
end

test "pixels_per_unit sets an image's size in the world" do
  Graphics.pixels_per_unit = 12
  s = sprite(:red)
  camera = test_camera
  draw_frame { camera.use { s.draw } }
  assert_pixel :red, 447, 347
  assert_pixel :black, 448, 347
  assert_near [1, 1], s.center_origin.transform.origin
end

test "cells never bleed into each other, at any scale or filter" do
  s = sprite(:sheet, x: 100.5, y: 100.5, scale_x: 3.37, scale_y: 3.37)
  s.source_rect = Rect.new(24, 0, 24, 24)
  %i[point bilinear].each do |filter|
    s.texture.filter = filter
    draw_frame { s.draw }
    edge = [99, 100, 101, 180, 181, 182].flat_map { |at| [pixel(at, 140), pixel(140, at)] }
    assert_equal [[0, 0, 0, 255], [0, 255, 0, 255]], edge.uniq.sort
  end
end

test "a texture keeps its filter with nothing referring to it" do
  1.times { Texture.load("red.png").filter = :bilinear } # rubocop:disable Lint/UselessTimes -- leaves no register
  GC.start
  assert_equal :bilinear, Texture.load("red.png").filter
end

test "textures draw by themselves" do
  halves = Texture.load("halves.png")
  draw_frame do
    halves.draw(0, 0, :gray)
    halves.draw_ex(100, 0, 90, 2)
    Texture.load("sheet.png").draw_pro(24, 0, 24, 24, 200, 50, 80, 20, 0)
  end
  [[[128, 0, 0], 5, 5], [:red, 80, 10], [:blue, 80, 40], [:green, 165, 45],
   [:black, 155, 45]].each { |probe| assert_pixel(*probe) }
end

test "a draw outlives its texture, and release breaks no sprite" do
  s = sprite(:blue, x: 50)
  s.texture.release
  draw_frame do
    Texture.load("green.png").draw(0, 0)
    GC.start
    Texture.load("red.png")
    s.draw
  end
  assert_pixel :green, 5, 5
  assert_pixel :blue, 55, 5
end

test "every spelling of a path is one texture, at any stage of a collection" do
  assert_same Texture.load("red.png"), Texture.load("./red.png")
  assert_equal [96], Array.new(100) { Array.new(20) { [] } && Texture.load("sheet.png").width }.uniq
end

test "many textures share draw calls and keep their pixels" do
  names = %w[red green blue]
  textures = names.map { |name| Texture.load("#{name}.png") }
  draw_frame do
    30.times { |i| textures[i % 3].draw(i * 24, 0) }
    Graphics.draw_rect(0, 30, 10, 10, :yellow)
    Graphics.draw_text("text", 0, 50, 20, :white)
  end
  assert_equal [1, 30], System.stats.values_at(:draw_calls, :sprites_drawn)
  30.times { |i| assert_pixel names[i % 3].to_sym, (i * 24) + 5, 5 }
  assert_pixel :yellow, 5, 35
end

test "far from the origin a sprite is still on its pixel" do
  camera = test_camera
  camera.target = [1e9, 1e9]
  s = sprite(:red, x: 1e9 + 0.5, y: 1e9)
  draw_frame { camera.use { s.draw } }
  assert_equal [0, 255], [411, 412].map { |x| pixel(x, 310)[0] }
end

test "a copy of a sprite keeps a trimmed frame in its place" do
  copy = Animator.load("sheets/hero.json", Transform2D.new).play(:café).sprite.dup
  draw_frame { copy.draw }
  assert_equal [24, 24], [copy.width, copy.height]
  assert_pixel :black, 1, 3
  assert_pixel :yellow, 9, 9
end

test "flips and z read back, and z is the transform's" do
  red = sprite(:red)
  assert_settable red, flip_x: true, flip_y: true, z: 4
  assert_equal 4, red.transform.z
end

test "a frame is compared with a saved picture" do
  Window.set_size(32, 32)
  draw_frame { sprite(:halves, x: 4, y: 4).draw }
  assert_screenshot "halves"
end
