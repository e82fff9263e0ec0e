test "a world area follows shape, offset, scale and transform" do
  t = Transform2D.new(x: 10, y: 5)
  area = Area.new(t, Rect.new(0, 0, 2, 1))
  assert_values [[10, 5, 2, 1]], [area.world_bounds]
  area.scale = Vec2.new(2, 2)
  area.offset = Vec2.new(1, 0)
  assert_values [[11, 5, 4, 2]], [area.world_bounds]
  area.shape = Rect.new(0, 0, 1, 1)
  t.rotation = 90
  assert_values [[8, 6, 2, 2]], [area.world_bounds]
  assert_values [[[10, 6], [10, 8], [8, 8], [8, 6]]], [area.world_area.points]
end

test "an ancestor's change shows at once, with no refresh" do
  level = Transform2D.new
  room = Transform2D.new(x: 10, parent: level)
  area = Area.new(Transform2D.new(x: 1, parent: room), Rect.new(0, 0, 1, 1))
  assert_values [[11, 0, 1, 1]], [area.world_bounds]
  level.y = 7
  assert_values [[11, 7, 1, 1], true, 0],
                [area.world_bounds, Area.at(Vec2.new(11.5, 7.5)) == [area], Area.at(Vec2.new(11.5, 0.5)).size]
  assert_values [[11, 7, 1, 1]], [area.world_area(refresh: true).bounds]
end

test "a level that turns recalculates each tile once, and only when asked" do
  level = Transform2D.new
  tiles = Array.new(256) { |i| Area.new(Transform2D.new(x: i % 16, y: i / 16, parent: level), Rect.new(0, 0, 1, 1)) }
  tiles.each(&:world_area)
  before = System.stats[:area_updates]
  10.times { level.rotation += 3 }
  assert_values [0], [System.stats[:area_updates] - before]
  2.times { tiles.each(&:world_area) }
  assert_values [256], [System.stats[:area_updates] - before]
end

test "overlap is exact for rotated and concave shapes" do
  diamond = Area.new(Transform2D.new(rotation: 45), Rect.new(-1, -1, 2, 2))
  probe = Transform2D.new(x: 1.1, y: 1.1)
  dot = Area.new(probe, Circle.new(0, 0, 0.2))
  assert_values [false], [diamond.overlaps?(dot)]
  probe.position = Vec2.new(1.5, 0)
  assert_values [true], [diamond.overlaps?(dot)]
  corner = Area.new(Transform2D.new(x: 10), Polygon.new([[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]]))
  assert_values [true, false], [corner.contains?(Vec2.new(10.5, 3)), corner.contains?(Vec2.new(12, 2))]
end

test "a ray finds the nearest area" do
  near = Area.new(Transform2D.new(x: 3), Rect.new(0, -1, 1, 2))
  Area.new(Transform2D.new(x: 6), Circle.new(0, 0, 1), tags: [:enemy])
  hit = Area.raycast(Vec2.new(0, 0), Vec2.new(10, 0))
  assert_values [true, [3, 0], [-1, 0], 3], [hit.area.equal?(near), hit.point, hit.normal, hit.distance]
  assert_values [[5, 0], nil],
                [Area.raycast(Vec2.new(0, 0), Vec2.new(10, 0), tag: :enemy).point,
                 Area.raycast(Vec2.new(0, 5), Vec2.new(10, 5))]
end
