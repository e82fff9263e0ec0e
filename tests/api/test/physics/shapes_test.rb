test "shapes are values" do
  circle = Circle.new(1, 2, 3)
  assert_equal [Vec2.new(1, 2), 3, Rect.new(-2, -1, 6, 6)], [circle.center, circle.r, circle.bounds]
  assert_equal 1, [circle, Circle.new(1, 2, 3)].uniq.size
  assert_equal "Circle(1.0, 2.0, 3.0)", circle.inspect

  points = [[0, 0], [2, 0], [0, 2]]
  polygon = Polygon.new(points)
  points.clear
  polygon.points.clear
  assert_near [[0, 0], [2, 0], [0, 2]], polygon.points
  assert_equal polygon, polygon.dup
  assert_near [1, 0, 2, 4], Segment.new([3, 0], [1, 4]).bounds
end

test "a shape that makes no sense is refused with the reason" do
  assert_refused("three") { Polygon.new([[0, 0], [1, 1]]) }
  assert_refused("crosses itself") { Polygon.new([[0, 0], [2, 2], [2, 0], [0, 2]]) }
  assert_refused("one line") { Polygon.new([[0, 0], [1, 1], [2, 2]]) }
  assert_refused("radius", "negative") { Circle.new(0, 0, -1) }
  assert_refused("finite") { Segment.new([0, 0], [Float::NAN, 0]) }
  assert_refused("width", "negative") { Area.new(Transform2D.new, Rect.new(0, 0, -1, 1)) }
  assert_refused("shape") { Area.new(Transform2D.new, :square) }
  assert_refused("shape") { Area.new(Transform2D.new) }
  assert_refused("Transform2D") { Area.new(nil, Circle.new(0, 0, 1)) }
  assert_refused("tags") { Area.new(Transform2D.new, Circle.new(0, 0, 1), tag: :coin) }
  assert_equal 0, System.stats[:areas]
end

test "a circle under an uneven scale is an ellipse" do
  area = Area.new(Transform2D.new(x: 5, rotation: 90, scale_x: 3), Circle.new(0, 0, 1))
  ellipse = area.world_area
  assert_near [[5, 0], [3, 1], 90], [ellipse.center, ellipse.radii, ellipse.rotation]
  assert_near [4, -3, 2, 6], ellipse.bounds
  assert area.contains?([5, 2.9])
  refute area.contains?([5.9, 2])
  assert_equal [area], Area.within(ellipse)
  area.transform.scale = -2
  assert_equal Circle.new(5, 0, 2), area.world_area
end

test "Collision tests plain numbers" do
  assert Collision.point_in_rect?(0, 0, 0, 0, 2, 2)
  refute Collision.point_in_rect?(2, 1, 0, 0, 2, 2)
  assert Collision.rect_overlap?(0, 0, 2, 2, 1, 1, 2, 2)
  refute Collision.rect_overlap?(0, 0, 2, 2, 2, 0, 2, 2)
  assert Collision.rect_contains?(0, 0, 4, 4, 2, 2, 2, 2)
  refute Collision.rect_contains?(2, 2, 2, 2, 0, 0, 4, 4)
  assert Collision.point_in_circle?(3, 4, 0, 0, 5)
  assert Collision.circle_overlap?(0, 0, 2, 3, 4, 3)
  assert Collision.circle_rect_overlap?(0, 0, 5, 3, 4, 1, 1)
  refute Collision.circle_rect_overlap?(0, 0, 4.9, 3, 4, 1, 1)
  assert_equal [5, 25], [Collision.distance(0, 0, 3, 4), Collision.distance_squared(0, 0, 3, 4)]
end

test "Collision lists the tiles under a rect" do
  assert_equal [[-1, 0], [0, 0], [-1, 1], [0, 1]], Collision.rect_tiles(-8, 8, 24, 16, 16)
  assert_equal [[1, 1]], Collision.rect_tiles(16, 16, 0, 0, 16)
  assert_equal Rect.new(32, 48, 16, 16), Collision.tile_rect(2, 3, 16)
  assert_refused("tile size") { Collision.rect_tiles(0, 0, 1, 1, 0) }
  assert_refused("tiles") { Collision.rect_tiles(0, 0, 1e9, 1e9, 1) }
end

test "shapes and contacts are values" do
  segment = Segment.new([0, 1], [2, 3])
  assert_equal Segment.new(segment.a, segment.b), segment
  assert_values [[[0, 1], [2, 3]]] * 2, [segment.points, segment.to_a]
  assert_values [[0, 0], [1, 0], [0, 1]], Polygon.new([[0, 0], [1, 0], [0, 1]]).to_a

  oval = Area.new(Transform2D.new(scale_x: 2), Circle.new(0, 0, 1))
  assert_equal oval.world_area, oval.world_area
  assert_values [[0, 0], [2, 1], 0], oval.world_area.to_a
  box = Area.new(Transform2D.new(x: 1), Rect.new(0, -1, 2, 2))
  assert_equal oval.collision(box), oval.collision(box)
  refute_equal oval.collision(box), box.collision(oval)
end
