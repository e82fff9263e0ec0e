test "a canvas starts transparent, is upright, and keeps its pixels" do
  canvas = Canvas.new(20, 20).draw_to { Graphics.draw_rect(0, 0, 10, 10, :red) }
  on_draw do
    Graphics.clear(:blue)
    canvas.draw(0, 0)
  end
  step 2
  canvas.draw_to { Graphics.draw_rect(10, 10, 10, 10, [0, 255, 0, 128]) }
  step
  assert_pixel :red, 5, 5
  assert_pixel :blue, 5, 15
  assert_pixel [0, 128, 127], 15, 15
  canvas.clear
  step
  assert_pixel :blue, 5, 5
end

test "a canvas is a texture" do
  canvas = Canvas.new(8, 6).clear(:green)
  shown = Sprite.new(canvas, Transform2D.new(x: 10))
  draw_frame { shown.draw }
  assert_pixel :green, 12, 3
  assert_same canvas, shown.texture
  assert_equal [8, 6, "#<Canvas 8x6>"], [shown.width, canvas.height, canvas.inspect]
end

test "a draw shows what the canvas held at the time of the call" do
  canvas = Canvas.new(10, 10)
  on_draw do
    canvas.clear(:red).draw(0, 0)
    canvas.draw_to { Graphics.draw_rect(0, 0, 5, 10, :green) }.draw(10, 0)
    canvas.clear(:blue).draw(20, 0)
  end
  2.times do
    step
    { 2 => :red, 12 => :green, 17 => :red, 22 => :blue }.each { |x, c| assert_pixel c, x, 5 }
  end
end

test "a canvas can be drawn on itself, and on another" do
  inner = Canvas.new(40, 10).draw_to { Graphics.draw_rect(0, 0, 10, 10, :red) }
  outer = Canvas.new(40, 10).draw_to do
    2.times { inner.draw_to { inner.draw(10, 0) } }
    inner.draw(0, 0)
  end
  inner.clear
  draw_frame { outer.draw(0, 0) }
  assert_pixel :red, 25, 5
  assert_pixel :black, 35, 5
end

test "the camera and blocks around draw_to do not reach inside, and go on after it" do
  canvas = Canvas.new(20, 20).clear(:blue)
  Window.ui_height = 300
  draw_frame do
    test_camera.use do
      Graphics.clip(0, 0, 1, 1) do
        Graphics.blend(:add) { canvas.draw_to { Graphics.draw_rect(0, 0, 10, 10, :red) } }
        Graphics.draw_rect(0, 0, 5, 5, :green)
      end
    end
    canvas.draw(0, 0)
  end
  assert_pixel :red, 19, 19
  assert_pixel :blue, 21, 21
  assert_pixel :green, 420, 320
  assert_pixel :black, 430, 330
end

test "a camera that fills the window fills a canvas" do
  canvas = Canvas.new(100, 60)
  canvas.draw_to { Camera.new(view_height: 6).use { Graphics.draw_rect(0, 0, 1, 1, :red) } }
  draw_frame { canvas.draw(0, 0) }
  { -1 => :black, 0 => :red, 9 => :red, 10 => :black }
    .each { |by, color| assert_pixel color, 50 + by, 30 + by }
end

test "a canvas that is dropped is still drawn in that frame, and then freed" do
  GC.start
  before = System.stats[:textures]
  draw_frame do
    Canvas.new(8, 8).clear(:red).draw(0, 0)
    GC.start
  end
  assert_pixel :red, 4, 4
  GC.start
  assert_equal before, System.stats[:textures]
end

test "canvases refuse bad sizes and drawing within their own block" do
  assert_refused("width") { Canvas.new(0, 10) }
  assert_refused("limit") { Canvas.new(10, 100_000) }
  canvas = Canvas.new(1, 1)
  assert_refused("already") { canvas.draw_to { canvas.clear } }
  assert_refused("block") { canvas.draw_to }
end

test "light added on a transparent canvas hides nothing behind it" do
  layer = Canvas.new(100, 50)
  draw_frame do
    Graphics.clear(:blue)
    layer.draw_to do
      Graphics.blend(:add) do
        %i[red black].each_with_index do |color, i|
          Graphics.draw_rect(i * 50, 0, 50, 50, color)
        end
      end
    end
    layer.draw(0, 0)
  end
  assert_pixel :magenta, 10, 10
  assert_pixel :blue, 60, 10
end
