module GMR
  # The `self` of a test. It plays the game.
  class TestCase
    include Assertions

    # The main object.
    attr_reader :game

    def initialize(game)
      @game = game
      @__tapped = []
    end

    def step(frames = 1, dt: 1.0 / 60)
      frames.times do
        Internal::TestDriver.step(dt)
        release(*@__tapped.slice!(0..)) unless @__tapped.empty?
      end
      nil
    end

    # One line of an input script, without its frame number. The next frame sees it.
    def send_input(line)
      Internal::TestDriver.queue(line)
      nil
    end

    def hold(*keys)
      keys.each { |key| send_input("key_down #{key}") }
      nil
    end

    def release(*keys)
      keys.each { |key| send_input("key_up #{key}") }
      nil
    end

    # The keys are down for one frame, so that a game which polls sees them too.
    def press(*keys)
      @__tapped.concat(keys)
      hold(*keys)
    end

    # With `ui`, the place is in the units of drawing, which Window.ui_height may have changed.
    def click(x, y, button = :left, ui: false)
      scale = ui ? Window.height / Window.ui_height : 1
      send_input("mouse_move #{x * scale} #{y * scale}")
      send_input("mouse_down #{button}")
      send_input("mouse_up #{button}")
    end

    def pixel(x, y = nil)
      x, y = x.to_a.map(&:floor) if x.is_a?(Vec2)
      Internal::TestDriver.pixel(x, y)
    end

    def capture_output
      Internal::TestDriver.begin_capture
      begin
        yield
      ensure
        output = Internal::TestDriver.end_capture
      end
      output
    end

    def assert_output(expected, message = nil, &block)
      output = capture_output(&block)
      expected.is_a?(String) ? assert_equal(expected, output, message) : assert_match(expected, output, message)
    end

    def assert_silent(&block)
      assert_output("", &block)
    end

    # `tolerance` is the share of the pixels that may differ.
    def assert_screenshot(name, tolerance: 0)
      fault = Internal::TestDriver.compare(name.to_s, tolerance)
      fault ? __fail(fault, nil) : true
    end

    def inspect
      "#<TestCase>"
    end
  end
end
