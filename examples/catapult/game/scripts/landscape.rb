# The sky and the hills, and three cliffs whose outlines are both drawn and collided with.
class Landscape
  # The sides of the gap that the bridge spans.
  GORGE = [1.5, 7.5].freeze
  CLIFFS = [
    [[-60, 0], [-7, 0], [-7.4, 1.6], [-6.9, 3], [-7.8, 6], [-7.2, 40], [-60, 40]],
    [[-2.6, 0], [1.5, 0], [1.1, 1.4], [1.4, 3.2], [0.8, 7], [2, 40], [-3, 40], [-1.9, 6], [-2.5, 3], [-2.1, 1.5]],
    [[7.5, 0], [60, 0], [60, 40], [7.6, 40], [8.4, 6.5], [7.7, 3.4], [8, 1.5]]
  ].freeze
  SKY = { -40 => "#221a4a", -13 => "#4b3579", -6 => "#d9707a", 0 => "#ffc48a", 40 => "#ffc48a" }.freeze
  RIDGES = { -3.6 => "#c9708a", -1.2 => "#96578a", 1.6 => "#634279" }.freeze

  def initialize
    @origin = Transform2D.new
    CLIFFS.each { |points| Area.new(@origin, Polygon.new(points), solid: true, friction: 0.8) }
    Area.new(@origin, Rect.new(-200, 5, 400, 9), tags: :abyss)
    @sky = Mesh.new(SKY.keys.flat_map { |y| [[-60, y], [60, y]] },
                    colors: SKY.values.flat_map { |color| [color, color] },
                    indices: (0...(SKY.size * 2) - 2).flat_map { |i| [i, i + 1, i + 2] })
    @ridges = RIDGES.map.with_index { |(height, color), seed| ridge(height, color, seed) }
    random = Random.new(4)
    @stars = Array.new(160) { [random.rand(-30.0..30.0), random.rand(-42.0..-8.5), random.rand(0.02..0.06)] }
  end

  def draw(view)
    Graphics.clear(SKY.values.first)
    @sky.draw(@origin)
    @stars.each { |x, y, size| Graphics.draw_circle(x, y, size, "#fff4e0b0") if y > view.y }
    Graphics.draw_circle_gradient(4.5, -4.6, 6, "#ffe9b890", "#ffe9b800")
    Graphics.draw_circle(4.5, -4.6, 1.7, "#fff0c8")
    @ridges.each { |ridge| ridge.draw(@origin) }
    CLIFFS.each { |points| draw_cliff(points) }
  end

  private

  # A mesh is made once, where a polygon is filled in each frame. Its top row is clear, for a soft edge.
  def ridge(height, color, seed)
    points = (-40..40).flat_map do |step|
      peak = height + (Mathf.noise(step * 0.23, 0.5, octaves: 3, seed: seed) * 3)
      [peak - 0.05, peak, 40].map { |y| [step * 1.5, y] }
    end
    corners = (0...points.size - 3).reject { |i| i % 3 == 2 }
    Mesh.new(points, colors: ["#{color}00", color, color] * 81,
                     indices: corners.flat_map { |i| [i, i + 1, i + 3, i + 1, i + 3, i + 4] })
  end

  def draw_cliff(points)
    Graphics.draw_polygon(points, "#33224a")
    left, right = points.first(2).map(&:first)
    Graphics.draw_rounded_rect(left - 0.08, 0.1, right - left + 0.16, 0.4, 0.2, "#35604f")
    Graphics.draw_rounded_rect(left - 0.08, 0, right - left + 0.16, 0.26, 0.13, "#6aa05f")
  end
end
