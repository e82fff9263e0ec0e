module GMR
  module Internal
    # What Vec2, Vec3 and Rect share. Each names its parts in FIELDS.
    module Value
      module ClassMethods
        def from_h(hash)
          new(*self::FIELDS.map { |name| hash.fetch(name) { hash.fetch(name.to_sym, 0) } })
        end
      end

      def self.included(base)
        base.extend(ClassMethods)
      end

      def to_h
        self.class::FIELDS.zip(to_a).to_h.merge("_type" => self.class::TYPE)
      end

      # The VM asks for this in `x, y = vec`.
      def __components
        to_a
      end

      def deconstruct
        to_a
      end

      # A Rect also has the keys `width` and `height`.
      def deconstruct_keys(_keys)
        parts = self.class::FIELDS.map(&:to_sym).zip(to_a).to_h
        is_a?(Rect) ? parts.merge!(width: w, height: h) : parts
      end

      def eql?(other)
        self == other
      end

      # Adding zero makes -0.0 the same as 0.0, as it is for ==.
      def hash
        to_a.map { |number| number + 0.0 }.hash
      end

      def inspect
        "#{self.class::TYPE}(#{to_a.join(', ')})"
      end
      alias to_s inspect
    end
  end

  class Vec2
    TYPE = "Vec2".freeze
    FIELDS = %w[x y].freeze
    include Internal::Value

    def to_a
      [x, y]
    end

    def round(digits = 0)
      Vec2.new(x.round(digits), y.round(digits))
    end

    def floor
      Vec2.new(x - (x % 1), y - (y % 1))
    end

    def ceil
      -(-self).floor
    end

    def abs
      Vec2.new(x.abs, y.abs)
    end

    # Makes `2 * vec` work.
    def coerce(number)
      [Vec2.new(number, number), self]
    end
  end

  class Vec3
    TYPE = "Vec3".freeze
    FIELDS = %w[x y z].freeze
    include Internal::Value

    def to_a
      [x, y, z]
    end
  end

  class Rect
    TYPE = "Rect".freeze
    FIELDS = %w[x y w h].freeze
    include Internal::Value

    alias width w
    alias height h

    def position
      Vec2.new(x, y)
    end

    def size
      Vec2.new(w, h)
    end

    def inflate(across, down = across)
      across, down = across.to_a if across.is_a?(Vec2) || across.is_a?(Array)
      Rect.new(x - Internal.number(across, "inflate"), y - Internal.number(down, "inflate"), w + (2 * across),
               h + (2 * down))
    end

    def to_a
      [x, y, w, h]
    end
  end
end
