module GMR
  module Internal
    # Turns a level's geometry, which is in pixels, into shapes in units.
    module LevelShapes
      def self.of(kind, box, points)
        case kind
        when :point then nil
        when :polyline then segments(points)
        when :polygon then polygon(points)
        when :ellipse, :capsule then round(box, points)
        else in_units(box)
        end
      end

      def self.in_units(rect)
        Rect.new(*rect.to_a.map { |length| length / Graphics.pixels_per_unit })
      end

      def self.polygon(points)
        Polygon.new(points.map { |point| point / Graphics.pixels_per_unit })
      end

      def self.segments(points)
        points.map { |point| point / Graphics.pixels_per_unit }
              .each_cons(2).reject { |a, b| a == b }.map { |a, b| Segment.new(a, b) }
      end

      def self.round(box, points)
        rect = in_units(box)
        radius = rect.w / 2
        return Circle.new(rect.x + radius, rect.y + radius, radius) if box.w == box.h

        box.w == 0 || box.h == 0 ? rect : polygon(points)
      end

      def self.corners(rect)
        x, y, w, h = rect.to_a
        [Vec2.new(x, y), Vec2.new(x + w, y), Vec2.new(x + w, y + h), Vec2.new(x, y + h)]
      end

      def self.around(points)
        left, right = points.map(&:x).minmax
        top, bottom = points.map(&:y).minmax
        Rect.new(left, top, right - left, bottom - top)
      end
    end
  end
end
