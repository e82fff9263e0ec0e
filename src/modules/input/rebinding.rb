module GMR
  module Input
    # Waits for the next control that goes down. The newest one that runs is answered.
    class Capture < Internal::Task
      include Internal::Cancellable

      def initialize(block)
        super()
        @block = block
        __start
      end

      def inspect
        "#<Input::Capture#{' (ended)' unless active?}>"
      end

      def __answer(control)
        cancel
        __within { Internal.call_block(control, &@block) }
      end
    end

    class << self
      def capture(&block)
        raise ArgumentError, "Input.capture: a block is needed" unless block

        cancel_capture
        @capture = Capture.new(block)
      end

      def capturing?
        @capture&.__runs? || false
      end

      def cancel_capture
        @capture&.cancel
        @capture = @captured = nil
        self
      end

      def rebind(action, control)
        device = __device_of(control)
        contexts = __contexts_of(action)
        (contexts.empty? ? [nil] : contexts).each do |where|
          others = __controls_of(action, where).reject { |other| __device_of(other) == device }
          __set_controls(action, where, [control, *others].map(&:to_s))
        end
        self
      end

      def bindings
        __actions.flat_map { |action| __contexts_of(action).map { |context| [action, context] } }
                 .map { |action, context| [[*context, action].join("/"), __controls_of(action, context).map(&:to_s)] }
                 .sort.to_h
      end

      def bindings=(saved)
        unless saved.is_a?(Hash)
          raise TypeError,
                "Input.bindings=: expected a Hash from Input.bindings, got #{saved.inspect}"
        end

        rows = saved.map { |name, controls| checked_binding(name.to_s, controls) }
        rows.each { |row| __set_controls(*row) }
      end

      def label(action)
        contexts = __contexts_of(action)
        touch_label = __touch_label(action.to_sym) if last_device == :touch
        return touch_label if touch_label

        controls = ((contexts & [current_context, nil]) | contexts).flat_map { |where| __controls_of(action, where) }
        devices = [(:gamepad if last_device == :gamepad), __last_pressed_at_desk, :keyboard, :mouse, :gamepad]
        control = controls.min_by { |each| devices.index(__device_of(each)) }
        control ? __label_of(control) : ""
      end

      # The event is taken at once, and the block runs with the frame's other input.
      def __offer_to_capture(control)
        return false if @captured || !capturing?

        @captured = control
      end

      def __answer_capture
        control = @captured or return

        capture = @capture
        @capture = @captured = nil
        capture.__answer(control) if capture.active?
      end

      private

      def checked_binding(name, controls)
        unless controls.is_a?(Array)
          raise TypeError, "Input.bindings=: expected an Array of controls for #{name}, got #{controls.inspect}"
        end

        controls.each { |control| __device_of(control) }
        context, action = name.split("/", 2)
        in_context = action && !__actions.include?(name.to_sym)
        [(in_context ? action : name).to_sym, (context.to_sym if in_context), controls.map(&:to_s)]
      end
    end
  end
end
