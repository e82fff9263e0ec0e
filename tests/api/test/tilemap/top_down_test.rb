def field_of(*rows)
  Tilemap.from_rows(Texture.load("sheet.png"), 24, 24, rows, legend: { "#" => 0, "~" => 1 })
         .define_tile(0, solid: true)
end

test "a path takes the cheapest way by its block, which is asked once for each cell" do
  map = field_of(".....", ".~~~.", ".###.")
  asked = []
  route = map.path([0, 1], [4, 1]) { |x, y| (asked << [x, y]) && (map.get(x, y) == 1 ? 10 : 1) }
  assert_equal [[0, 1], [0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [4, 1]], route
  assert_equal asked.uniq, asked
  assert(asked.none? { |cell| map.solid?(*cell) })
  assert_equal route, map.path([0, 1], [4, 1]) { |_, y| y == 0 ? 0.1 : 1 }
  assert_equal nil, map.path([0, 1], [4, 1]) { |x, _| x != 2 }
  assert_refused("cost") { map.path([0, 1], [4, 1]) { -1 } }
  assert_raises(TypeError) { map.path([0, 1], [4, 1]) { "dear" } }
end

test "closest: goes as near as it can to a goal that is solid, walled off or outside" do
  map = field_of("...#.", "...#.")
  assert_equal nil, map.path([0, 0], [4, 0])
  assert_equal [[0, 0], [1, 0], [2, 0]], map.path([0, 0], [4, 0], closest: true)
  assert_equal [2, 1], map.path([0, 0], [3, 1], closest: true).last
  assert_equal [[0, 0]], map.path([0, 0], [-9, 0], closest: true)
  assert_equal [1, 1], map.path([0, 0], [1, 1], closest: true).last
end

test "a flow field leads round walls, and keeps the map as it was" do
  map = field_of(".#..#.", "....#.")
  field = map.flow_field([3, 0])
  map.set(1, 1, 0)
  assert_equal [3, 0], field.goal
  assert_equal [Vec2.new(0, 1), Vec2.new(1, 0)], [field.direction(0, 0), field.direction(Vec2.new(1.5, 1.5))]
  assert_near Vec2.new(1, -1).normalized, field.direction(2, 1)
  assert_near Vec2.new(0.6, 0.8), field.direction_at(0.05, 0.9)
  assert_equal [[0, 1], [2, 0]], [field.next_cell(0, 0), field.next_cell(1, 0)]
  assert_near 3 + (99.0 / 70), field.distance(0, 0)
  [[3, 0], [5, 0], [-1, 0]].each { |cell| assert_equal Vec2.new(0, 0), field.direction(*cell) }
  assert_equal [nil, nil], [field.distance(5, 0), map.flow_field([3, 0]).distance(0, 0)]
end

test "a flow field takes costs, and straight steps only" do
  map = field_of("...", ".~.")
  assert_equal 3, map.flow_field([2, 0], diagonal: false).distance(0, 1)
  field = map.flow_field([2, 1], diagonal: false) { |x, y| map.get(x, y) == 1 ? 10 : 1 }
  assert_equal [[0, 0], 4], [field.next_cell(0, 1), field.distance(0, 1)]
end

test "autotile joins filled cells, and empties only its own tiles" do
  map = field_of("...~", "....", "....")
  cells = -> { Array.new(3) { |y| Array.new(4) { |x| map.get(x, y) } } }
  map.autotile(:edges, first: 10) { |x, _| x < 3 }
  assert_equal [[16, 24, 22, 1], [17, 25, 23, -1], [13, 21, 19, -1]], cells.call
  map.autotile(:edges, first: 10, outside: true, within: Rect.new(0, 0, 4, 1)) { |x, _| x == 0 }
  assert_equal [[23, -1, -1, 1], [17, 25, 23, -1]], cells.call.first(2)
  map.autotile(:blob, first: 100) { |x, y| x < 3 && [x, y] != [0, 0] }
  assert_equal [133, 104], [map.get(1, 1), map.get(0, 2)]
  assert_refused("blob") { map.autotile(:blobs) { true } }
end

test "a y-sorted map is drawn before and behind what has its y as z" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 2, 2).fill(1).set(1, 0, 2)
  map.y_sort = true
  map.define_tile(2, sort_offset: 24)
  assert map.y_sort && map.dup.y_sort?
  cover = Transform2D.new(z: 136)
  on_draw do
    Graphics.draw_rect(cover, 48, 400, :white)
    map.draw(0, 100).draw(Transform2D.new(y: 200, z: -100))
  end
  step
  [100, 200].each do |top|
    assert_pixel :white, 5, top + 5
    assert_pixel :green, 5, top + 30
    assert_pixel :blue, 30, top + 5
  end
end

test "a y-sorted layer sorts its tile objects by their feet" do
  level = Level.load("maps/room.tmx")
  things = level.layer("Things")
  things.y_sort = true
  assert things.y_sort && things.y_sort?
  cover = Transform2D.new(z: 23)
  on_draw { [level.draw, Graphics.draw_rect(cover, 400, 400, :white)] }
  step
  assert_pixel :yellow, 107, 12
  cover.z = 25
  step
  assert_pixel :white, 107, 12
end

test "a cell has a middle, corners and neighbours" do
  map = field_of("..", "..")
  assert_equal [:orthogonal, Vec2.new(1.5, 0.5)], [map.orientation, map.cell_center(1, 0)]
  assert_equal [[1, 0], [2, 0], [2, 1], [1, 1]], map.cell_points(1, 0).map(&:to_a)
  assert_equal [[1, 1], [0, 0]], map.neighbors(1, 0)
end

test "steer goes round walls, follows an edit at once, and goes straight in the goal's cell" do
  map = field_of(".#.", "...")
  field = map.flow_field([2, 0])
  goal = Vec2.new(2.5, 0.5)
  assert_equal [Vec2.new(0, 1), false], [map.steer([0.5, 0.5], goal), field.stale?]
  copy = map.dup.set(1, 1, 0)
  map.set(1, 0, -1)
  assert_equal [Vec2.new(1, 0), true], [map.steer(Vec2.new(0.5, 0.5), goal), field.stale?]
  assert_equal [Vec2.new(0, 0), Vec2.new(0, 1)], [copy.steer([0.5, 0.5], goal), map.steer([2.5, 0.1], [2.5, 0.9])]
  assert_equal Vec2.new(0, 0), map.steer([0.5, 0.5], [1e12, -1e12])
  assert_raises(TypeError) { map.steer([0, 0], "home") }
end

test "cells are listed in rows, and along a line with a width" do
  assert_equal [[0, 0], [1, 0], [0, 1], [1, 1]], field_of("..", "..").each_cell.to_a
  map = field_of(*["....."] * 4)
  assert_equal [[0, 0], [1, 0], [2, 1], [3, 1], [3, 2]], map.cells_along([[0, 0], Vec2.new(3.5, 1), [3, 2]])
  assert_equal [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0]], map.cells_along([[0, 0], [1, 0]], 1).sort
  assert_equal [9, 0], [map.cells_along([[2, 2]], 1.5).size, map.cells_along([]).size]
  assert_refused("outside") { map.cells_along([[0, 0], [5, 0]]) }
  assert_refused("limit") { map.cells_along([[0, 0]], 33) }
end
