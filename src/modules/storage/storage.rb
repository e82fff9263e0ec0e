module GMR
  module Storage
    class << self
      def increment(key, by = 1)
        step_by(key, by) { |value| value + by }
      end

      def decrement(key, by = 1)
        step_by(key, by) { |value| value - by }
      end

      private

      def step_by(key, by)
        Internal.number(by, "the step")
        result = yield Internal.number(get(key), "Storage[#{key.inspect}]")
        set(key, result)
        result
      end
    end
  end
end
