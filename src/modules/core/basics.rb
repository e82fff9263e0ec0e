module GMR
  # Object includes GMR already. Including it again would let the engine's classes hide a game's own.
  def self.append_features(_base)
    self
  end

  def self.extend_object(_object)
    self
  end

  module Internal
    # Gives a class `count`. ObjectSpace collects first, so the result never includes garbage.
    module Counted
      def count
        ObjectSpace.each_object(self) { nil }
      end
    end

    # For a Task that a game ends as it does a timer.
    module Cancellable
      def cancel
        __end
      end

      def active?
        __live?
      end
    end

    # Raises the ArgumentError for a name that is not among `names`, with the nearest that is.
    def self.unknown!(what, given, names)
      __unknown(what, given.to_s, names.map(&:to_s))
    end

    def self.number(value, what)
      raise TypeError, "#{what}: expected a number, got #{value.inspect}" unless value.is_a?(Numeric)
      raise ArgumentError, "#{what}: expected a finite number, got #{value}" unless value.finite?

      value
    end
  end
end
