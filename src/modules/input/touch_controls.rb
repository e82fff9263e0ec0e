module GMR
  module Input
    # A stick at the bottom left of the safe area and buttons at the bottom right, which drive actions.
    # A second stick takes the right corner, and the buttons go above it.
    class TouchControls < Internal::Task
      include Internal::Cancellable

      LAYER = 1_000_000
      # As shares of the screen's shorter side.
      STICK_RADIUS = 0.14
      BUTTON_RADIUS = 0.085
      MARGIN = 0.06
      # A thumb is not exact, so each control answers this far out, in its radii.
      STICK_REACH = 2.0
      BUTTON_REACH = 1.3
      BUTTONS_IN_ROW = 3
      MAX_BUTTONS = 9
      FAINT = [255, 255, 255, 50].freeze
      BRIGHT = [255, 255, 255, 130].freeze
      SHADE = [0, 0, 0, 70].freeze

      # `sticks` has the actions of the :left one and the :right one.
      def initialize(sticks, buttons)
        super()
        @sticks = sticks
        @buttons = buttons
        @fingers = {} # the action that each holds
        @thumbs = {} # the stick that each holds
        @tilts = sticks.transform_values { Vec2.new(0, 0) }
        __start
      end

      def stick_center
        center_of(:left) if @sticks[:left]
      end

      def right_stick_center
        center_of(:right) if @sticks[:right]
      end

      # They climb from the corner to the right, as a thumb swings.
      def button_center(action)
        index = @buttons.keys.index(action) or Internal.unknown!("touch button", action, @buttons.keys)
        row, column = index.divmod(BUTTONS_IN_ROW)
        in_row = [@buttons.size, BUTTONS_IN_ROW].min
        left = MARGIN + (BUTTON_RADIUS * (1 + (2.4 * column)))
        up = MARGIN + (BUTTON_RADIUS * (1 + (2.4 * row) + (0.6 * (in_row - 1 - column))))
        up += (2 * STICK_RADIUS) + MARGIN if @sticks[:right]
        area = Window.safe_area
        Vec2.new(area.x + area.w - (left * unit), area.y + area.h - (up * unit))
      end

      def inspect
        "#<Input::TouchControls #{@sticks.values.flatten + @buttons.keys}#{' (ended)' unless active?}>"
      end

      def __same?(sticks, buttons)
        @sticks == sticks && @buttons.to_a == buttons.to_a
      end

      def __label(action)
        @buttons[action]
      end

      # Says whether the finger has landed on a control.
      def __press(finger, point)
        action = @buttons.keys.min_by { |each| (button_center(each) - point).length }
        if action && (button_center(action) - point).length <= BUTTON_RADIUS * BUTTON_REACH * unit
          @fingers[finger] = action
          Input.__queue_drive(action, 1)
        elsif (side = free_stick_at(point))
          @thumbs[finger] = side
          __move(finger, point)
        end
        @fingers.key?(finger) || @thumbs.key?(finger)
      end

      def __move(finger, point)
        side = @thumbs[finger]
        tilt(side, (point - center_of(side)) / (STICK_RADIUS * unit)) if side
      end

      def __lift(finger)
        side = @thumbs.delete(finger)
        tilt(side, Vec2.new(0, 0)) if side
        action = @fingers.delete(finger)
        Input.__queue_drive(action, 0) if action && !@fingers.value?(action)
      end

      def __lift_all
        (@fingers.keys + @thumbs.keys).each { |finger| __lift(finger) }
      end

      def __draw
        @tilts.each do |side, tilt|
          draw_disc(center_of(side), STICK_RADIUS, false)
          draw_disc(center_of(side) + (tilt * (STICK_RADIUS * unit * 0.6)), STICK_RADIUS * 0.45, @thumbs.value?(side))
        end
        @buttons.each do |action, label|
          center = button_center(action)
          draw_disc(center, BUTTON_RADIUS, @fingers.value?(action))
          draw_label(label, center)
        end
      end

      private

      def unit
        [Window.ui_width, Window.ui_height].min
      end

      def center_of(side)
        inset = (MARGIN + STICK_RADIUS) * unit
        area = Window.safe_area
        Vec2.new(area.x + (side == :left ? inset : area.w - inset), area.y + area.h - inset)
      end

      def free_stick_at(point)
        (@sticks.keys - @thumbs.values).find do |side|
          (center_of(side) - point).length <= STICK_RADIUS * STICK_REACH * unit
        end
      end

      def tilt(side, offset)
        reach = [offset.length, 1].min
        @tilts[side] = reach == 0 ? offset : offset.normalized * reach
        dead = Input.dead_zone
        push = @tilts[side] * (reach <= dead ? 0 : (reach - dead) / (1 - dead) / reach)
        @sticks[side].zip([-push.x, push.x, -push.y, push.y]) do |action, strength|
          Input.__queue_drive(action, [strength, 0].max) if action
        end
      end

      def draw_disc(center, radius, held)
        Graphics.draw_circle(center, radius * unit, SHADE, layer: LAYER)
        Graphics.draw_circle(center, radius * unit, held ? BRIGHT : FAINT, layer: LAYER)
        Graphics.draw_circle_outline(center, radius * unit, BRIGHT, layer: LAYER)
      end

      def draw_label(label, center)
        size = BUTTON_RADIUS * unit
        size *= [1.6 * size / [Graphics.measure_text(label, size), 1].max, 1].min
        Graphics.draw_text(label, center.x, center.y - (size / 2), size, :white, align: :center, layer: LAYER)
      end
    end

    @touch_controls = [] # those of covered scenes too
    @taken_fingers = []
    @drives = []

    class << self
      def touch_controls(stick: nil, right_stick: nil, buttons: {})
        sticks = { left: checked_stick(stick, :stick), right: checked_stick(right_stick, :right_stick) }.compact
        buttons = checked_buttons(buttons)
        current = running_touch_controls
        # A game may ask for the same in every frame. A reload makes its own, since the old ones end.
        return current if current&.__same?(sticks, buttons) && !System.reloading?

        made = TouchControls.new(sticks, buttons)
        @touch_controls.each { |old| old.cancel if old.__scope.equal?(made.__scope) }
        @touch_controls.select!(&:active?)
        @touch_controls << made
        made
      end

      def __touch_down(finger, point)
        taken = held_touch_controls&.__press(finger, point)
        @taken_fingers |= [finger] if taken
        taken
      end

      def __touch_move(finger, point)
        held_touch_controls&.__move(finger, point)
        @taken_fingers.include?(finger)
      end

      def __touch_up(finger)
        held_touch_controls&.__lift(finger)
        @taken_fingers.delete(finger)
      end

      def __lift_fingers
        @held&.__lift_all
        @taken_fingers.clear
      end

      def __touch_label(action)
        running_touch_controls&.__label(action)&.dup
      end

      def __queue_drive(action, strength)
        @drives << [action, strength]
      end

      def __drive_actions
        held_touch_controls unless @touch_controls.empty?
        __drive(*@drives.shift) until @drives.empty?
      end

      def __draw_touch_controls
        running_touch_controls&.__draw if last_device == :touch
      end

      private

      def running_touch_controls
        index = @touch_controls.rindex(&:__runs?)
        @touch_controls[index] if index
      end

      # Controls that have ended or been covered let go of their actions.
      def held_touch_controls
        current = running_touch_controls
        @held&.__lift_all unless @held.equal?(current)
        @held = current
      end

      def checked_stick(stick, keyword)
        return if stick.nil?

        unless stick.is_a?(Array) && [2, 4].include?(stick.size)
          raise ArgumentError, "Input.touch_controls: #{keyword}: takes the actions for left and right, and then " \
                               "for up and down, got #{stick.inspect}"
        end

        stick.compact.each { |action| __check_action(action) }
        stick.map { |action| action&.to_sym }
      end

      def checked_buttons(buttons)
        unless buttons.is_a?(Hash) && buttons.values.all?(String)
          raise TypeError, "Input.touch_controls: buttons: takes { action: \"label\" }, got #{buttons.inspect}"
        end
        if buttons.size > TouchControls::MAX_BUTTONS
          raise ArgumentError, "Input.touch_controls: there is room for #{TouchControls::MAX_BUTTONS} buttons"
        end

        buttons.each_key { |action| __check_action(action) }
        buttons.to_h { |action, label| [action.to_sym, label.dup] }
      end
    end
  end
end
