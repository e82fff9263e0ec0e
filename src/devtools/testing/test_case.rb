module GMR
  # The `self` of a test. It plays the game.
  class TestCase
    include Assertions

    # The main object.
    attr_reader :game

    def initialize(game)
      @game = game
      @__tapped = []
      @__tapped_in = {}
    end

    def step(frames = 1, dt: 1.0 / 60)
      frames.times do
        Internal::TestDriver.step(dt)
        release(*(@__tapped_in[Internal::TestDriver.frames] = @__tapped.slice!(0..))) unless @__tapped.empty?
      end
      nil
    end

    # A helper of the game's own with this name wins.
    def rewind(*arguments, **keywords, &block)
      return super if TestCase.instance_method(:rewind).super_method

      __rewind(*arguments)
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

    # With `ui`, the place is in the units of drawing, which Window.ui_height may have changed. One
    # argument alone is a widget's text or id.
    def click(x, y = nil, button = :left, ui: false)
      return click(*(x.is_a?(Vec2) ? x : __point_of(x)).to_a, button, ui: ui || !x.is_a?(Vec2)) unless y

      scale = ui ? Window.height / Window.ui_height : 1
      send_input("mouse_move #{x * scale} #{y * scale}")
      send_input("mouse_down #{button}")
      send_input("mouse_up #{button}")
    end

    # A helper of the game's own with this name wins.
    def type(*arguments, **keywords, &block)
      return super if TestCase.instance_method(:type).super_method
      unless arguments.size == 1 && arguments[0].is_a?(String)
        raise ArgumentError, "type: expected one String, got #{arguments.inspect}"
      end

      escaped = arguments[0].bytes.map { |byte| format("\\x%02x", byte) }.join
      send_input("text \"#{escaped}\"") unless escaped.empty?
    end

    # A helper of the game's own with one of these names wins.
    %i[finger_down finger_move finger_up finger_tap].each do |name|
      define_method(name) do |*arguments, **keywords, &block|
        above = TestCase.ancestors.drop_while { |part| part != TestCase }.drop(1)
        owner = above.find { |part| part.method_defined?(name) || part.private_method_defined?(name) }
        next __send__(:"__#{name}", *arguments, **keywords) unless owner

        owner.instance_method(name).bind(self).call(*arguments, **keywords, &block)
      end
    end

    def pixel(x, y = nil)
      x, y = x.to_a.map(&:floor) if x.is_a?(Vec2) || x.is_a?(Array)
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

    private

    def __rewind(frames)
      tapped_in = @__tapped_in.dup
      Internal::TestDriver.rewind(self, frames)
      return if frames == 0

      frame = Internal::TestDriver.frames
      @__tapped.clear
      @__tapped_in = tapped_in.select { |past, _keys| past <= frame }
      release(*@__tapped_in[frame])
    end

    def __finger_down(place, finger: 0)
      send_input("touch_down #{finger} #{__pixels_of(place)}")
    end

    def __finger_move(place, finger: 0)
      send_input("touch_move #{finger} #{__pixels_of(place)}")
    end

    def __finger_up(finger: 0)
      send_input("touch_up #{finger}")
    end

    def __finger_tap(place, finger: 0)
      __finger_down(place, finger: finger)
      __finger_up(finger: finger)
    end

    def __pixels_of(place)
      ((place.is_a?(Vec2) ? place : __point_of(place)) * (Window.height / Window.ui_height)).to_a.join(" ")
    end

    def __point_of(name)
      widget = UI.find(name)
      return widget.__point if widget&.__point

      flunk("#{name.inspect} is scrolled out of view, or its scene is covered") if widget
      texts = UI.__texts
      guess = Internal.__nearest(name.to_s, texts)
      advice = guess ? "did you mean #{guess.inspect}?" : "the last frame showed #{texts.first(12).inspect}"
      flunk("no widget has the text or id #{name.inspect}; #{advice}")
    end
  end
end
