class Painted < Scene
  def initialize(color)
    super()
    @color = color
  end

  def draw
    Graphics.clear(@color)
  end

  # Shows a red scene in a window of 80 by 60, and starts a change to a blue one that takes 4 frames.
  def self.change(test, verb = :load, **options)
    Window.set_size(80, 60)
    SceneManager.load(new([255, 0, 0]))
    test.step
    SceneManager.send(verb, new([0, 0, 255]), duration: 4 / 60.0, **options)
  end
end

test "a fade mixes the old picture into the new, though the stack changes at once" do
  Time.scale = 0
  Painted.change(self, :push, transition: :fade)
  assert_equal [2, true], [SceneManager.stack.size, SceneManager.transitioning?]
  [[191, 0, 64], [128, 0, 128], [64, 0, 191], [0, 0, 255]].each do |color|
    step
    assert_pixel color, 40, 30
  end
  refute SceneManager.transitioning?
  SceneManager.pop(transition: :fade)
  step 15
  assert_pixel [128, 0, 128], 40, 30
end

test "with a colour, a transition passes through it" do
  Painted.change(self, transition: :fade, color: [0, 255, 0])
  [[128, 128, 0], [0, 255, 0], [0, 128, 128], [0, 0, 255]].each do |color|
    step
    assert_pixel color, 40, 30
  end
end

test "a wipe goes from the left, and a circle opens from the centre or closes on a colour" do
  Painted.change(self, transition: :wipe)
  step
  assert_pixel [0, 0, 255], 19, 30
  assert_pixel [255, 0, 0], 20, 30
  step 3
  Painted.change(self, transition: :circle)
  step 2
  [[63, 30], [40, 53]].each { |x, y| assert_pixel [0, 0, 255], x, y }
  [[66, 30], [40, 56]].each { |x, y| assert_pixel [255, 0, 0], x, y }
  step 2
  Painted.change(self, transition: :circle, color: :black)
  step
  assert_pixel [255, 0, 0], 40, 30
  assert_pixel :black, 70, 30
end

test "a shader draws the old picture, and is told the progress if it asks" do
  Painted.change(self, transition: Shader.load("shaders/blinds.frag"))
  GC.start
  step 2
  assert_pixel [0, 0, 255], 40, 2
  assert_pixel [255, 0, 0], 40, 3
  step 2
  Painted.change(self, transition: Shader.load("shaders/flash.frag", color: [0, 1, 0], amount: 1))
  step
  assert_pixel [0, 255, 0], 40, 30
end

test "a transition takes over from another with no jump, and a plain change lets it run on" do
  Painted.change(self, transition: :fade)
  step 2
  SceneManager.load(Painted.new(:white), transition: :wipe)
  SceneManager.load(Painted.new(:white), transition: :fade, duration: 2 / 60.0)
  SceneManager.load(Painted.new([0, 255, 0]))
  step
  assert_pixel [64, 128, 64], 40, 30
  SceneManager.pop(transition: :fade, duration: 0)
  refute SceneManager.transitioning?
end

test "the old picture is the right way up, keeps what has been freed since, and follows a resize" do
  Window.set_size(80, 60)
  draw_frame do
    Canvas.new(80, 30).clear([255, 0, 0]).draw(0, 0)
    GC.start
  end
  on_draw { nil }
  SceneManager.load(Painted.new([0, 0, 255]), transition: :wipe, duration: 9)
  Window.set_size(160, 120)
  step
  assert_pixel [255, 0, 0], 150, 58
  assert_pixel :black, 150, 61
end

test "a transition stays inside a virtual resolution, and goes through the screen shader once" do
  Window.set_virtual_resolution(20, 10)
  Window.ui_height = 100
  Graphics.screen_shader = Shader.load("shaders/flash.frag", color: [0, 1, 0], amount: 0.5)
  Painted.change(self, transition: :wipe)
  step 2
  assert_pixel [0, 128, 128], 38, 30
  assert_pixel [128, 128, 0], 41, 30
  assert_pixel :black, 41, 5
end

test "an overlay that stays is steady, and the new scene's widgets work at once" do
  hud = Class.new(Scene) { define_method(:draw) { Graphics.draw_rect(0, 50, 10, 10, :white) } }
  SceneManager.add_overlay(hud.new)
  Painted.change(self, transition: :fade)
  clicks = 0
  SceneManager.current.define_singleton_method(:draw) { UI.draw { |ui| ui.button("Go") { clicks += 1 } } }
  step
  click "Go"
  step
  assert_pixel :white, 5, 55
  assert_equal [1, true], [clicks, SceneManager.transitioning?]
end

test "before the first frame, a transition starts from black" do
  SceneManager.load(Painted.new(:white), transition: :fade, duration: 2 / 60.0)
  step
  assert_pixel [128, 128, 128], 40, 30
end

test "a bad transition is refused, and changes nothing" do
  assert_refused("transition", "fade") { SceneManager.load(Scene.new, transition: :fad) }
  assert_refused("Shader") { SceneManager.push(Scene.new, transition: 3) }
  assert_refused("duration") { SceneManager.push(Scene.new, transition: :fade, duration: -1) }
  assert_refused("duration") { SceneManager.pop(transition: :fade, duraton: 1) }
  assert_equal [[], false], [SceneManager.stack, SceneManager.transitioning?]
end

test "a canvas and a capture can be read in the frame in which a transition starts" do
  Window.set_size(80, 60)
  canvas = Canvas.new(4, 4).clear([255, 0, 0])
  SceneManager.load(Class.new(Scene) { define_method(:draw) { canvas.draw_ex(0, 0, 0, 20) } }.new)
  step
  read = []
  on_update do
    next unless read.empty?

    read << canvas.to_image[1, 1]
    SceneManager.load(Painted.new([0, 0, 255]), transition: :fade, duration: 4 / 60.0)
    read << canvas.to_image[1, 1] << Graphics.capture[40, 30] << Canvas.new(2, 2).clear([0, 255, 0]).to_image[1, 1]
  end
  step
  assert_equal [[255, 0, 0, 255]] * 3 + [[0, 255, 0, 255]], read
  reds = Array.new(5) { pixel(40, 30).first.tap { step } }
  assert_operator reds.first, :>=, 190
  assert_equal [reds.sort.reverse, 0, true], [reds, reds.last, reds.any? { |red| (red - 128).abs < 3 }]
end
