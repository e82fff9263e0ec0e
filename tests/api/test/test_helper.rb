module Helpers
  def on_update(&block)
    game.define_singleton_method(:update) { |dt| block.call(dt) }
  end

  def on_draw(&block)
    game.define_singleton_method(:draw) { block.call }
  end

  # Runs one frame that draws with the block.
  def draw_frame(&block)
    on_draw(&block)
    step
  end

  def show_ui(&block)
    draw_frame { UI.draw(&block) }
  end

  # Runs one frame for each String, whose events are parted by commas.
  def play_input(*frames)
    frames.each do |frame|
      frame.split(", ").each { |event| send_input(event) }
      step
    end
  end

  def tap_keys(*keys)
    keys.each { |key| play_input "key_down #{key}, key_up #{key}" }
  end

  def tap_pad(*buttons)
    buttons.each { |button| play_input "pad_down #{button}, pad_up #{button}" }
  end

  # The middle of a widget, as an input script writes a place.
  def middle_of(name)
    UI.find(name).rect.center.to_a.join(" ")
  end

  # The block raises an error that a game can rescue, with all of the words in its message.
  def assert_refused(*words, &block)
    error = assert_raises(StandardError, &block)
    raise error if error.is_a?(NoMethodError)

    words.each { |word| assert_includes error.message, word }
    error
  end

  def assert_near(expected, actual, delta = 0.001)
    flat = [expected, actual].map { |value| numbers_in(value) }
    near = flat[0].size == flat[1].size && flat[0].zip(flat[1]).all? { |a, b| (a - b).abs <= delta }
    near || flunk("expected about #{expected.inspect}, got #{actual.inspect}")
  end

  # As assert_equal, but numbers may be a little off, and an Array stands for a Vec2 or a Rect.
  def assert_values(expected, actual)
    alike?(expected, actual) || flunk("expected #{expected.inspect}, got #{actual.inspect}")
  end

  # Each setting reads back as it was written, and was something else before.
  def assert_settable(object, **settings)
    settings.each do |name, value|
      refute_equal value, object.send(name), "#{name} at first"
      object.send(:"#{name}=", value)
      assert_equal value, object.send(name), name.to_s
    end
  end

  def assert_pixel(color, x, y, tolerance = 3)
    wanted = GMR::Internal.color(color).first(3)
    seen = pixel(x, y).first(3)
    near = wanted.zip(seen).all? { |a, b| (a - b).abs <= tolerance }
    near || flunk("expected #{wanted} at #{x}, #{y}, got #{seen}")
  end

  def sprite(image, **transform)
    Sprite.new(Texture.load("#{image}.png"), Transform2D.new(**transform))
  end

  # 24 pixels a unit, with the target at pixel 400, 300.
  def test_camera
    Camera.new(viewport_size: [800, 600], view_height: 25)
  end

  # A rigid square with a side of 1, or of `size`, about a point.
  def rigid_box(x, y, size: 1, **options)
    RigidBody.new(Area.new(Transform2D.new(x: x, y: y), Rect.new(-size / 2.0, -size / 2.0, size, size)), **options)
  end

  def rigid_ball(x, y, radius: 0.5, **options)
    RigidBody.new(Area.new(Transform2D.new(x: x, y: y), Circle.new(0, 0, radius)), **options)
  end

  # Turns gravity on, over a wide solid whose top is at a y of 0.
  def floor_and_gravity(**options)
    Physics.gravity = [0, 10]
    Area.new(Transform2D.new, Rect.new(-50, 0, 100, 1), solid: true, **options)
  end

  private

  def alike?(expected, actual)
    return actual.is_a?(Numeric) && (expected - actual).abs < 0.0005 if expected.is_a?(Numeric)
    return expected == actual unless expected.is_a?(Array) && actual

    expected.size == actual.to_a.size && expected.zip(actual.to_a).all? { |pair| alike?(*pair) }
  end

  def numbers_in(value)
    return [value] if value.is_a?(Numeric)
    return [Float::NAN] if value.nil?

    value.to_a.flat_map { |item| numbers_in(item) }
  end
end

TestCase.include(Helpers)
