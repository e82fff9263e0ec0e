test "a shader applies in its block, with the uniforms of each call" do
  flash = Shader.load("shaders/flash.frag", color: :blue)
  red = Texture.load("red.png")
  draw_frame do
    flash.use(amount: 1) do
      red.draw(0, 0, z: 1)
      flash[:amount] = 0.5
      red.draw(30, 0)
      Texture.load("green.png").draw(60, 0)
    end
    red.draw(90, 0)
    flash[:amount] = 0
  end
  { 5 => :blue, 35 => [128, 0, 128], 65 => [0, 128, 128], 95 => :red }
    .each { |x, color| assert_pixel color, x, 5 }
end

test "a shader sees straight alpha and the tint, and blends" do
  flash = Shader.load("shaders/flash.frag", color: :white, amount: 0.5)
  draw_frame do
    Graphics.clear([0, 0, 100])
    Graphics.blend(:add) { flash.use { Graphics.draw_rect(0, 0, 9, 9, [255, 0, 0, 128]) } }
  end
  assert_pixel [128, 64, 164], 5, 5
end

test "each load has uniforms of its own, which read back as written" do
  one = Shader.load("shaders/flash.frag", color: "#0000ff", amount: 1)
  other = Shader.load("shaders/flash.frag").set_color(:color, [0, 128, 0])
  assert_equal ["#0000ff", nil], [one[:color], other[:amount]]
  draw_frame do
    one.use { Graphics.draw_rect(0, 0, 9, 9, :red) }
    other.use(amount: 1) { Graphics.draw_rect(10, 0, 9, 9, :red) }
  end
  assert_pixel :blue, 5, 5
  assert_pixel [0, 128, 0], 15, 5
end

test "uniforms take vectors, matrices, booleans, arrays and textures" do
  probe = Shader.load("shaders/probe.frag", point: Vec2.new(1, 0.5), turn: [[0, 1], [1, 0]],
                                            lit: true, unused: [1, 2], stops: [:red, [0, 1, 0, 1]])
  canvas = Canvas.new(2, 2).clear(:blue)
  probe.set(first: Texture.load("red.png"), second: canvas)
  GC.start
  draw_frame do
    3.times { |i| probe.use(show: i) { Graphics.draw_rect(0, i * 10, 30, 10, :white) } }
    canvas.clear(:green)
  end
  assert_pixel [128, 255, 255], 5, 5
  { 5 => :red, 15 => :green, 25 => :black }.each { |x, color| assert_pixel color, x, 15 }
  assert_pixel :magenta, 5, 25
end

test "the built-in values are the same way up on the window and on a canvas" do
  probe = Shader.load("shaders/probe.frag", show: 3)
  canvas = Canvas.new(100, 100)
  step 29
  draw_frame do
    probe.use { Graphics.draw_rect(0, 0, 800, 600, :white) }
    canvas.draw_to { probe.use { Graphics.draw_rect(0, 0, 100, 100, :white) } }.draw(0, 0)
    probe.use(show: 4) { canvas.draw(700, 0, [0, 0, 50]) }
  end
  assert_pixel [128, 64, 128], 400, 150
  assert_pixel [128, 64, 128], 50, 25
  assert_pixel [100, 100, 50], 750, 50
end

test "the screen shader covers the frame, but not the letterbox" do
  Graphics.screen_shader = Shader.load("shaders/flash.frag", color: :blue, amount: 0.5)
  GC.start
  draw_frame { Graphics.draw_rect(0, 0, 100, 100, :red) }
  assert_pixel [128, 0, 128], 50, 50
  assert_pixel [0, 0, 128], 50, 550
  Window.set_virtual_resolution(300, 300)
  step
  assert_pixel :black, 50, 50
  assert_pixel [128, 0, 128], 150, 50
  Graphics.screen_shader = nil
  step
  assert_pixel :red, 150, 50
end

test "a compile error names the file and line" do
  assert_refused("shaders/broken.frag:4:", "missing") { Shader.load("shaders/broken.frag") }
  assert_refused("wave.frag") { Shader.load("shaders/wav.frag") }
  assert_refused("red.png") { Shader.load("red.png") }
end

test "a wrong uniform is refused and changes nothing" do
  probe = Shader.load("shaders/probe.frag", point: [1, 2])
  assert_refused("point") { probe[:pont] = 1 }
  assert_refused("hidden") { probe[:hidden] = 1 }
  assert_refused("vec2", "3") { probe[:point] = [1, 2, 3] }
  assert_refused("finite") { probe[:point] = [1, Float::NAN] }
  assert_refused("color") { probe[:point] = :red }
  assert_refused("whole") { probe[:show] = 0.5 }
  assert_refused("up to 3") { probe[:stops] = [:red] * 4 }
  assert_refused("Texture") { probe[:first] = 1 }
  assert_refused("vec4") { probe[:stops] = [].tap { |endless| endless << endless } }
  assert_equal [1, 2], probe[:point]
end

test "a shader knows its path, and the screen its shader" do
  shader = Shader.load("./shaders/flash.frag")
  assert_equal "shaders/flash.frag", shader.path
  assert_settable Graphics, screen_shader: shader
end

test "a set that raises changes nothing" do
  shader = Shader.load("shaders/flash.frag", amount: 1)
  assert_refused("nope") { shader.set(amount: 0.5, nope: 1) }
  assert_equal 1, shader[:amount]
end
