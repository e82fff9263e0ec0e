# mruby makes this exception ahead of time, and there may be no room to make its message.
class NoMemoryError
  MESSAGE = "the script heap is at its limit, which System.heap_limit= raises".freeze

  def message
    MESSAGE
  end
  alias to_s message
end

module GMR
  module Internal
    # Turns an exception into the words that a developer sees.
    module Errors
      ENGINE_FRAMES = ["(gmr)/", "(unknown)"].freeze
      # What Ruby has and a game does without.
      INSTEAD = {
        exit: "System.quit ends the game.",
        sleep: "A frame cannot wait. Timer.after(seconds) { ... } runs a block later, and a Sequence can wait.",
        Thread: "There are no threads. A Fiber can spread work over several frames.",
        Rational: "There is no Rational. Use a Float, or two Integers.",
        Complex: "There is no Complex. A Vec2 adds, scales and rotates.",
        Encoding: "There is no Encoding. Every String is UTF-8.",
        Dir: "There is no Dir. File.list_files names the files of a folder."
      }.freeze

      class << self
        # The message, file, line, backtrace and hint, as script/script_error.cpp reads them.
        def describe(error)
          frames = (error.backtrace || []).map(&:to_s)
          # A method in C has no place when no script has called it.
          frames = [] if frames.all? { |frame| frame.start_with?("(unknown)") }
          own = tidied(frames.reject { |frame| frame.start_with?(*ENGINE_FRAMES) })
          file, line = place_of(culprit(error, own) || "")
          # The engine's frames are shown only for what may be its own fault, which a bad file is not.
          [error.message.to_s, file, line, own.empty? && !error.is_a?(IOError) ? frames : own, hint_for(error) || ""]
        end

        # Adds the line that made a tween, above the frames of any test that is stepping the game.
        def add_origin(error, file, line)
          return if error.frozen?

          frames = (error.backtrace || []).dup
          place = frames.index { |frame| frame.start_with?("(gmr)/devtools/") } || frames.size
          error.set_backtrace(frames.insert(place, "#{file}:#{line}"))
        end

        def hint_for(error)
          return INSTEAD[error.name] || name_hint(error) if error.is_a?(NameError)
          return unless error.message.to_s.start_with?("superclass mismatch")

          "A reload cannot change a class's superclass. Press F5 to restart." if System.reloading?
        rescue StandardError
          nil
        end

        private

        # mruby gives a C function's frame its caller's place, and a block the name of what ran it.
        def tidied(frames)
          places = frames.map { |frame| frame.split(":in ").first }
          frames.each_index.reject { |i| places[i] == places[i + 1] && frames[i] != frames[i + 1] }
                .map { |i| frames[i].end_with?(":in instance_exec") ? places[i] : frames[i] }
        end

        # An assertion that fails in a helper is reported at the test that called the helper.
        def culprit(error, frames)
          in_test = frames.find { |frame| frame.include?("_test.rb:") } if error.is_a?(AssertionFailed)
          in_test || frames.first
        end

        def place_of(frame)
          place = frame.split(":in ").first || ""
          file, _, line = place.rpartition(":")
          [file, line.to_i]
        end

        def name_hint(error)
          name = error.name.to_s
          receiver = error.receiver
          return unchanging_hint(receiver) if name.end_with?("=") && [Vec2, Vec3, Rect].include?(receiver.class)

          names = names_like(name, receiver).map(&:to_s).uniq - [name]
          guess = Internal.__nearest(name, names) || longer_names(name, names) || block_method(name, receiver)
          guess && "Did you mean #{guess}?"
        end

        def unchanging_hint(value)
          kind = value.class::TYPE
          "A #{kind} never changes, so assign a new one.#{' A transform has its own x= and y=.' if kind == 'Vec2'}"
        end

        # As `read_text` and `read_json` for `read`.
        def longer_names(name, names)
          names -= Object.instance_methods.map(&:to_s)
          found = names.select { |known| known.start_with?("#{name}_") || known.end_with?("_#{name}") }.sort
          [found[0...-1].join(", "), found.last].reject(&:empty?).join(" or ") if found.size.between?(1, 4)
        end

        # These blocks run on the game's own object, and are handed the one that has the method.
        def block_method(name, receiver)
          return unless receiver.is_a?(Scene) || receiver.instance_of?(Object) || receiver.instance_variables.any?
          return "ui.#{name}, in UI.draw { |ui| ... }" if UI::Builder.instance_methods(false).include?(name.to_sym)

          "s.#{name}, in Sequence.start { |s| ... }" if %w[wait wait_until await next_frame].include?(name)
        end

        def names_like(name, receiver)
          return constants_near(receiver) if name[0].between?("A", "Z")
          return [] if receiver.nil?

          known = receiver.methods.reject { |method| method.to_s.start_with?("__") }
          # A forgotten @ is the likeliest of all, so those names come first.
          receiver.instance_variables + (known - Object.instance_methods) + known
        end

        def constants_near(scope)
          return Object.constants + GMR.constants unless scope.is_a?(Module)

          scope.constants + Object.constants + GMR.constants
        end
      end
    end
  end
end
