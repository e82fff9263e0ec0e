module GMR
  module Storage
    class << self
      def increment(key, by = 1)
        __count(key, by) { |value| value + by }
      end

      def decrement(key, by = 1)
        __count(key, by) { |value| value - by }
      end

      def __count(key, by)
        Internal.number(by, "the step")
        result = yield Internal.number(get(key), "Storage[#{key.inspect}]")
        set(key, result)
        result
      end
    end
  end
end
