# A shape for Canvas to fill. It is a function that gives a point's distance from the edge,
# negative inside, so shapes can be grown, joined and cut, and every edge comes out smooth.
class Shape
  # The left, top, right and bottom that it stays within.
  attr_reader :bounds

  def self.circle(x, y, radius)
    new([x, y, x, y]) { |px, py| Math.hypot(px - x, py - y) }.grow(radius)
  end

  def self.ellipse(x, y, across, down)
    new([x - across, y - down, x + across, y + down]) do |px, py|
      (Math.hypot((px - x) / across, (py - y) / down) - 1) * [across, down].min
    end
  end

  def self.box(x, y, w, h, radius = 0)
    new([x, y, x + w, y + h]) do |px, py|
      dx = (px - x - w / 2.0).abs - w / 2.0 + radius
      dy = (py - y - h / 2.0).abs - h / 2.0 + radius
      (dx > 0 && dy > 0 ? Math.hypot(dx, dy) : [dx, dy].max) - radius
    end
  end

  # A stroke with round ends through [x, y] points.
  def self.line(points, width)
    edges = points.each_cons(2).map(&:flatten)
    new(around(points)) { |x, y| edges.map { |edge| to_edge(x, y, edge) }.min }.grow(width / 2.0)
  end

  def self.polygon(points)
    edges = points.zip(points.rotate).map(&:flatten)
    new(around(points)) do |x, y|
      crossings = edges.count do |ax, ay, bx, by|
        (ay > y) != (by > y) && x < ax + (y - ay) * (bx - ax) / (by - ay)
      end
      edges.map { |edge| to_edge(x, y, edge) }.min * (crossings.odd? ? -1 : 1)
    end
  end

  def self.around(points)
    xs, ys = points.transpose
    [xs.min, ys.min, xs.max, ys.max]
  end

  def self.to_edge(x, y, edge)
    ax, ay, bx, by = edge
    dx = bx - ax
    dy = by - ay
    along = ((x - ax) * dx + (y - ay) * dy).fdiv(dx * dx + dy * dy + 1e-12).clamp(0, 1)
    Math.hypot(x - ax - dx * along, y - ay - dy * along)
  end

  def initialize(bounds, &distance)
    @bounds = bounds
    @distance = distance
  end

  def distance(x, y)
    @distance.call(x, y)
  end

  # A negative amount shrinks it.
  def grow(amount)
    grown = bounds.zip([-1, -1, 1, 1]).map { |side, outwards| side + outwards * amount }
    Shape.new(grown) { |x, y| distance(x, y) - amount }
  end

  def move(dx, dy)
    Shape.new(bounds.zip([dx, dy, dx, dy]).map(&:sum)) { |x, y| distance(x - dx, y - dy) }
  end

  def outline(width)
    Shape.new(bounds) { |x, y| distance(x, y).abs }.grow(width / 2.0)
  end

  # Ripples the edge by `depth`, about once in every `length`.
  def wobble(depth, length)
    pace = 2 * Math::PI / length
    Shape.new(grow(depth).bounds) do |x, y|
      ripple = Math.sin((x + 0.6 * y) * pace) + Math.sin((y - 0.4 * x) * pace * 0.73)
      distance(x, y) + depth * ripple / 2
    end
  end

  def |(other)
    both = Shape.around((bounds + other.bounds).each_slice(2).to_a)
    Shape.new(both) { |x, y| [distance(x, y), other.distance(x, y)].min }
  end

  # Only the left shape's bounds are searched, so put the smaller one there.
  def &(other)
    Shape.new(bounds) { |x, y| [distance(x, y), other.distance(x, y)].max }
  end

  def -(other)
    Shape.new(bounds) { |x, y| [distance(x, y), -other.distance(x, y)].max }
  end
end
