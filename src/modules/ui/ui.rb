module GMR
  # Menus and HUDs, declared anew in each `draw`. The tree, its layout and its input are C++.
  module UI
    # What UI.find returns: a widget as it was when that was called.
    class Widget
      attr_reader :id, :rect, :text, :value_text, :__point

      def initialize(facts)
        @id, @rect, @text, @value_text, @focused, @disabled, @__point =
          facts.values_at(:id, :rect, :text, :value_text, :focused, :disabled, :point)
      end

      def focused?
        @focused
      end

      def disabled?
        @disabled
      end

      def inspect
        "#<UI::Widget #{(id || text).inspect} #{rect.inspect}>"
      end
    end

    class Theme
      # `theme.accent = :gold` is `theme[:accent] = :gold`.
      UI.__new_theme.to_h.each_key do |key|
        define_method(key) { self[key] }
        define_method(:"#{key}=") { |value| self[key] = value }
      end

      def inspect
        "#<UI::Theme #{to_h.inspect}>"
      end
    end

    class Builder
      def binding(text, action, **options, &on_rebind)
        rebinding = UI.__rebinding
        waits = rebinding&.shown_for?(action)
        __binding(text, waits ? "..." : Input.label(action), waits, **options) do
          waits ? rebinding.cancel : UI.__rebinding = Internal::Rebinding.new(action, on_rebind)
        end
      end
    end

    @builder = __new_builder
    @theme = __new_theme

    class << self
      attr_reader :theme
      attr_accessor :__rebinding

      # What a `return` or a `break` cuts short is still shown, but not what an error does.
      def draw
        raise ArgumentError, "UI.draw: a block is needed" unless block_given?

        tree = __begin
        begin
          yield @builder
        rescue Exception # rubocop:disable Lint/RescueException
          __end(tree)
          raise
        ensure
          __show(tree)
        end
        self
      end

      def focus
        __focus_waits? ? @wanted_focus : __focus
      end

      def focus=(id)
        __set_focus(id)
        @wanted_focus = __focus_waits? ? id : nil
      end

      def find(name)
        facts = __find(name.is_a?(Text) ? name.to_s : name)
        facts && Widget.new(facts)
      end

      def __show(tree)
        __finish(tree)
      ensure
        __end(tree)
        @__rebinding = nil if @__rebinding&.over?
      end

      # A select's values, the index of the one that it has, and the text for that.
      def __choice(value, among)
        unless among.is_a?(Enumerable)
          raise TypeError, "UI::Builder#select: among: expected an Array, a Range or a Hash, got #{among.inspect}"
        end

        values = among.is_a?(Hash) ? among.keys : among.to_a
        shown = among.is_a?(Hash) ? among.fetch(value, value) : value
        [values, values.index(value), shown.is_a?(Text) ? shown : shown.to_s]
      end
    end
  end

  module Internal
    # A binding widget's wait for a control. Escape gives it up, and so does the widget's going.
    class Rebinding
      def initialize(action, on_rebind)
        @action = action
        @shown_in = Time.frame
        @capture = Input.capture do |control|
          next if control == :escape || gone?

          Input.rebind(action, control)
          Internal.call_block(control, &on_rebind) if on_rebind
        end
      end

      # The widget asks in each frame that it is declared.
      def shown_for?(action)
        return false unless action == @action && @capture.active?

        @shown_in = Time.frame
        true
      end

      def cancel
        @capture.cancel
      end

      def over?
        cancel if gone?
        !@capture.active?
      end

      private

      def gone?
        Time.frame > @shown_in + 1
      end
    end
  end
end
