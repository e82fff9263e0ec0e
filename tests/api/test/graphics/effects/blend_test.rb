test "blend modes add and multiply, nest, and end with their block" do
  draw_frame do
    Graphics.clear([100, 100, 100])
    Graphics.blend(:add) do
      Graphics.draw_rect(0, 0, 10, 10, [100, 0, 200, 128])
      Graphics.blend(:multiply) { Graphics.draw_rect(10, 0, 10, 10, [255, 128, 0]) }
      Graphics.blend(:normal) { Graphics.draw_rect(20, 0, 10, 10, :red) }
      Graphics.draw_rect(30, 0, 10, 10, :red)
    end
    Graphics.blend(:multiply) { Graphics.draw_rect(40, 0, 10, 10, [0, 0, 0, 128]) }
    Graphics.draw_rect(50, 0, 10, 10, :red)
  end
  [[150, 100, 200], [100, 50, 0], :red, [255, 100, 100], [50, 50, 50], :red]
    .each_with_index { |color, i| assert_pixel color, (i * 10) + 5, 5 }
end

test "a blend is not a pass: z sorts across it" do
  draw_frame do
    Graphics.blend(:add) { Graphics.draw_rect(0, 0, 10, 10, :red, z: 2) }
    Graphics.draw_rect(0, 0, 10, 10, :blue, z: 1)
  end
  assert_pixel :magenta, 5, 5
end

test "neighbouring blocks of one mode share a draw call" do
  draw_frame { 20.times { |i| Graphics.blend(:add) { Graphics.draw_rect(i, 0, 1, 1, :red) } } }
  assert_equal 1, System.stats[:draw_calls]
end

test "an error in a block leaves no state behind" do
  shader = Shader.load("shaders/flash.frag", color: :green, amount: 1)
  canvas = Canvas.new(4, 4)
  draw_frame do
    Graphics.clear(:blue)
    assert_refused("oops") do
      Graphics.blend(:add) do
        Graphics.clip(0, 0, 1, 1) { shader.use { canvas.draw_to { raise "oops" } } }
      end
    end
    Graphics.draw_rect(0, 0, 20, 20, :red)
  end
  assert_pixel :red, 10, 10
end

test "a block that a fiber leaves open ends with the frame" do
  fiber = Fiber.new { Graphics.blend(:multiply) { Canvas.new(4, 4).draw_to { Fiber.yield } } }
  draw_frame { fiber.resume }
  draw_frame do
    Graphics.clip(0, 0, 10, 10) do
      fiber.resume
      Graphics.draw_rect(0, 0, 20, 20, :red)
    end
  end
  assert_pixel :red, 5, 5
  assert_pixel :black, 15, 15
end

test "blend refuses what it does not know" do
  assert_refused("multiply") { Graphics.blend(:multiple) { nil } }
  assert_refused("block") { Graphics.blend(:add) }
  assert_equal 7, Graphics.blend(:add) { 7 }
end
