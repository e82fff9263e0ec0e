module GMR
  module Internal
    # Lets a shape or a contact be a Hash key and show itself, given its `to_a`.
    module Geometric
      def eql?(other)
        self == other
      end

      def hash
        to_a.hash
      end

      def inspect
        "#{self.class.to_s.split('::').last}(#{to_a.map(&:inspect).join(', ')})"
      end

      def to_s
        inspect
      end
    end
  end

  class Circle
    include Internal::Geometric

    def to_a
      [x, y, radius]
    end
  end

  class Polygon
    include Internal::Geometric

    def to_a
      points
    end
  end

  class Segment
    include Internal::Geometric

    def points
      [a, b]
    end
    alias to_a points
  end

  class Area
    class Ellipse
      include Internal::Geometric

      def to_a
        [center, radii, rotation]
      end
    end

    class Contact
      include Internal::Geometric

      def to_a
        [normal, depth]
      end
    end

    class RayHit
      def inspect
        "#<RayHit #{point.inspect} normal=#{normal.inspect} distance=#{distance} #{area.inspect}>"
      end
    end

    def hovered?
      contains?(Input.mouse_world_position)
    end

    def clicked?(button = :left)
      Input.mouse_pressed?(button) && Input.world_clicks(button).any? { |place| contains?(place) }
    end

    def inspect
      notes = { solid: solid?, one_way: one_way?, disabled: !enabled?, destroyed: destroyed? }
      words = [shape.inspect, "at", transform.world_position.inspect]
      words << "tags=#{tags.inspect}" unless tags.empty?
      "#<Area #{(words + notes.keys.select { |note| notes[note] }).join(' ')}>"
    end
  end

  class Body
    def inspect
      state = (" grounded" if grounded?) || (" destroyed" if destroyed?)
      "#<Body at #{transform.world_position.inspect} velocity=#{velocity.inspect}#{state}>"
    end
  end
end
