test "a Vec2 stands for two numbers and a Rect for four" do
  red = Texture.load("red.png")
  draw_frame do
    Graphics.draw_rect(Rect.new(10, 10, 20, 20), :red, z: 1)
    Graphics.draw_rect(Vec2.new(10, 10), Vec2.new(40, 40), :white)
    Graphics.draw_circle(Vec2.new(100, 100), 10, :blue)
    Graphics.draw_line(Vec2.new(0, 200), Vec2.new(50, 200), :green, 4)
    Graphics.draw_text("", Vec2.new(0, 0), 10, :white)
    Graphics.clip(Vec2.new(200, 0), Vec2.new(10, 10)) { red.draw(Vec2.new(200, 0), :white) }
    red.draw_tiled(Rect.new(300, 0, 60, 10))
    Texture.load("halves.png").draw(400, 0, source_rect: Rect.new(12, 0, 12, 24))
  end
  { [15, 15] => :red, [40, 40] => :white, [100, 100] => :blue, [25, 200] => :green, [205, 5] => :red,
    [215, 5] => :black,
    [355, 5] => :red, [402, 5] => :blue, [414, 5] => :black }.each do |at, color|
    assert_pixel color, *at
  end
end

test "so they do for maps, shapes and plain tests, and nowhere that takes no point" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 4, 4).define_tile(1, solid: true, damage: 3)
  cell = Vec2.new(2, 1)
  map.fill_rect(Rect.new(2, 1, 1, 1), 1)
  assert_equal [1, true, 3, 3, false],
               [map.get(cell), map.solid?(cell), map.damage(cell), map.tile_property(cell, :damage), map.water?(cell)]
  assert_equal [Rect.new(2, 1, 2, 1), Circle.new(2, 1, 5)], [Rect.new(cell, cell), Circle.new(cell, 5)]
  assert Collision.point_in_rect?(cell, Rect.new(0, 0, 3, 3))
  assert_kind_of CollisionResult, Collision.tilemap_resolve(map, Rect.new(0, 0, 1, 1), cell)
  assert_equal 5, Mathf.distance(cell, Vec2.new(5, 5))
  assert_refused("wrong number") { Mathf.lerp(cell, 0.5) }
end

test "an Array of two numbers is a point too, so one map call's cell suits the next" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 4, 4).define_tile(1, solid: true, damage: 3)
  cell = map.cell_at([2.5, 1.5])
  map.set(cell, 1)
  assert_equal [1, true, 3, 3], [map.get(cell), map.solid?(cell), map.damage(cell), map.tile_property(cell, :damage)]
  assert_equal [Vec2.new(2.5, 1.5), 5], [map.cell_center(cell), Mathf.distance(cell, [5, 5])]
  assert_equal Rect.new(1, 0, 3, 4), Rect.new([2, 1], [1, 2]).inflate([1, 1])
  draw_frame do
    Graphics.draw_circle([100, 100], 10, [0, 0, 255])
    Graphics.clip([200, 0], [10, 10]) { Texture.load("red.png").draw([200, 0]) }
  end
  assert_equal [[0, 0, 255, 255], pixel(0, 0)], [pixel([100, 100]), pixel([215, 5])]
  assert_pixel :red, 205, 5
end

test "a wrong number of arguments says how points were counted" do
  assert_refused("(given 6, expected 4), where a point counts as two and a Rect as four") do
    Graphics.draw_rect(Transform2D.new, Rect.new(0, 0, 1, 1), :red)
  end
  error = assert_raises(ArgumentError) { Mathf.distance(*[1, 2, 3].freeze) }
  assert_equal "Mathf.distance: wrong number of arguments (given 3, expected 4)", error.message
end

test "points and rects have their everyday arithmetic" do
  point = Vec2.new(-1.25, 2.5)
  assert_values [[-1, 3], [-2, 2], [-1, 3], [1.25, 2.5]], [point.round, point.floor, point.ceil, point.abs]
  rect = Rect.new(0, 0, 4, 2).inflate(1)
  assert_values [[-1, -1], [6, 4], [-2, -1, 8, 4]], [rect.position, rect.size, rect.inflate(Vec2.new(1, 0))]
  assert_equal [true, true, false], [rect.contains?(0, 0), rect.contains?(rect), rect.contains?(rect.inflate(0, 1))]
  transform = Transform2D.new(position: point, scale: 2, origin: [1, 0])
  assert_values [point.to_a, [2, 2], [1, 0]], [transform.position, transform.scale, transform.origin]
  assert_refused("not both") { Transform2D.new(position: point, x: 1) }
end
