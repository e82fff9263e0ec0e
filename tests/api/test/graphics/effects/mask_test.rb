def box(x, y, w, h, color = :white)
  -> { Graphics.draw_rect(x, y, w, h, color) }
end

def cover(color, **options)
  Graphics.draw_rect(-999, -999, 3000, 3000, color, **options)
end

test "a mask cuts to its shape's alpha, and the shape is not shown" do
  draw_frame do
    assert_equal 7, Graphics.mask(box(300, 10, 20, 20)) { 7 }
    Graphics.mask(-> { Graphics.draw_circle(100, 400, 50, :blue) }) { cover(:red) }
    Graphics.mask(box(10, 10, 32, 32, [0, 0, 0, 128])) { cover(:red) }
    Graphics.mask(-> {}) { cover(:white) }
  end
  [[:red, 100, 400], [:black, 55, 355], [:black, 310, 20], [[128, 0, 0], 10, 10], [[128, 0, 0], 41, 41],
   [:black, 42, 41], [:black, 9, 10]].each { |place| assert_pixel(*place) }
end

test "masks nest, and sort by z among other draws" do
  draw_frame do
    Graphics.mask(box(100, 100, 100, 100)) do
      Graphics.mask(box(150, 150, 100, 100)) { cover(:blue, z: 3) }
      cover(:red, z: 1)
    end
    Graphics.draw_rect(0, 0, 800, 160, :white, z: 2)
  end
  [[:blue, 155, 155], [:white, 120, 120], [:red, 120, 180], [:black, 220, 220]].each { |place| assert_pixel(*place) }
end

test "a mask works in a camera, a canvas, a clip and a shader" do
  canvas = Canvas.new(64, 64)
  camera = test_camera
  flash = Shader.load("shaders/flash.frag", color: :blue, amount: 1)
  draw_frame do
    camera.use { Graphics.mask(box(1, 1, 1, 1)) { flash.use { cover(:red) } } }
    Graphics.mask(box(0, 0, 30, 600)) do
      canvas.draw_to { Graphics.mask(box(20, 5, 40, 10)) { cover(:red) } }
      canvas.draw(0, 0)
    end
    Graphics.clip(0, 100, 800, 10) { Graphics.mask(box(0, 0, 20, 600)) { cover(:white) } }
  end
  [[:blue, 430, 330], [:black, 410, 330], [:red, 25, 6], [:black, 25, 16], [:black, 35, 6], [:white, 5, 105],
   [:black, 5, 115], [:black, 25, 105]].each { |place| assert_pixel(*place) }
  assert_equal [255, 0, 0, 255], canvas.to_image[50, 6]
  assert_equal [0, 0, 255, 255], Graphics.capture[430, 330]
end

test "a mask applies to a batch of several textures, and follows its shape from frame to frame" do
  left = 0
  on_draw do
    Graphics.mask(box(left, 0, 4, 100)) do
      Texture.load("red.png").draw_pro(0, 0, 1, 1, 50, 5, 100, 10, 0)
      Texture.load("blue.png").draw_pro(0, 0, 1, 1, 50, 15, 100, 10, 0)
    end
  end
  step
  left = 10
  step
  [[:red, 12, 5], [:blue, 12, 15], [:black, 2, 5]].each { |place| assert_pixel(*place) }
end

test "a mask ends when its shape or its block raises" do
  draw_frame do
    assert_raises(RuntimeError) { Graphics.mask(-> { cover(:red) && raise }) { cover(:red) } }
    assert_raises(RuntimeError) { Graphics.mask(box(0, 0, 1, 1)) { raise } }
    assert_refused("lambda") { Graphics.mask(nil) { cover(:red) } }
    Graphics.draw_rect(0, 0, 50, 50, :blue)
  end
  assert_pixel :blue, 20, 20
  assert_pixel :black, 60, 20
end

test "lighting in a mask leaves the rest as it was" do
  lighting = Lighting.new(ambient: :black)
  camera = test_camera
  draw_frame do
    camera.use do
      cover([200, 100, 50])
      Graphics.mask(box(0, 0, 2, 2)) { lighting.draw }
    end
  end
  assert_pixel :black, 420, 320
  assert_pixel [200, 100, 50], 380, 320, 1
end
