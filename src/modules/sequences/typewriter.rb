module GMR
  # Reveals a Text over time. It is a running thing, which ends when all of the text shows.
  class Typewriter < Internal::Task
    attr_reader :text
    attr_accessor :__typed

    def initialize(text, speed: 40, unscaled: false)
      super()
      text = Text.new(text) if text.is_a?(String)
      raise TypeError, "Typewriter.new: expected a Text or a String, got #{text.inspect}" unless text.is_a?(Text)
      unless Internal.number(speed, "Typewriter.new: speed") > 0
        raise ArgumentError, "Typewriter.new: speed must be positive, got #{speed}"
      end

      @text = text
      @__typed = 0.0
      @tween = Tween.to(self, :__typed, text.length, duration: text.length.fdiv(speed), ease: :linear,
                                                     unscaled: unscaled)
      @tween.on_complete { __end }
      __start
    end

    def shown
      # A sum of frame times may fall just short of a whole character.
      done? ? @text.length : (@__typed + 1e-6).floor
    end

    def done?
      !(__live? && @tween.active?)
    end

    def finish
      __end
      self
    end

    def draw(*place, **options)
      @text.draw(*place, reveal: shown, **options)
      self
    end

    def persist
      @tween.persist
      super
    end

    def inspect
      @text ? "#<Typewriter #{shown} of #{@text.length}>" : "#<Typewriter>"
    end

    private

    def ended
      @tween&.cancel
    end
  end
end
