module Helpers
  # One unit across, standing on its position.
  def standing_body(x, y, solid: true, **options)
    Body.new(Area.new(Transform2D.new(x: x, y: y), Rect.new(-0.5, -1, 1, 1), solid: solid), **options)
  end

  def slab(*rect, **options)
    Area.new(Transform2D.new, Rect.new(*rect), solid: true, **options)
  end

  def drive_area(area, velocity, frames)
    frames.times do
      area.transform.position += Vec2.new(*velocity) / 60.0
      step
    end
  end
end

test "a pile rides a lift from the first frame, in any order of making" do
  Physics.gravity = [0, 40]
  [0, -1, -2].permutation.each do |heights|
    lift = slab(-2, 0, 4, 0.5)
    pile = heights.map { |y| standing_body(0, y) }
    drive_area(lift, [0, -3], 10)
    drive_area(lift, [6, -3], 10)
    pile.zip(heights) do |crate, y|
      assert_near [1, y - 1], crate.transform.position
      assert_near [6, -3], crate.ground_velocity
      assert_near [0, -1], crate.ground_normal
    end
    [lift, *pile.map(&:area)].each(&:destroy)
  end
end

test "a body in the air has no ground" do
  Physics.gravity = [0, 40]
  body = standing_body(0, 0)
  step
  assert_equal [nil, nil, Vec2.new(0, 0), false], [body.ground, body.ground_normal, body.ground_velocity, body.crushed?]
end

test "with no gravity a wall carries nothing and is not ground" do
  train = slab(-10, 0, 20, 1)
  body = standing_body(0, -0.1)
  20.times do
    body.velocity = [0, 4]
    drive_area(train, [3, 0], 1)
  end
  assert_near [0, 0], body.transform.position
  assert_nil body.ground
end

test "a squeezed body stays on the floor, and hears of each crush once" do
  Physics.gravity = [0, 40]
  slab(-20, 0, 40, 0.1)
  press = slab(-10, -5, 20, 3)
  body = standing_body(0, 0, solid: false)
  heard = []
  assert_same(body, body.on_crush { |solid| heard << solid })
  2.times do
    drive_area(press, [0, 6], 30)
    assert body.crushed?
    assert_near [0, 0], body.transform.position
    drive_area(press, [0, -6], 30)
    refute body.crushed?
  end
  assert_equal [press, press], heard
end

test "a row goes on when on_crush destroys a part of it" do
  slab(3, -2, 1, 3)
  piston = slab(-5.5, -2, 5, 3)
  row = [2, 0, 1].map { |x| standing_body(x, 0) }
  pressers = []
  row.first.on_crush do |solid|
    pressers << solid
    row.first.area.destroy
    GC.start
  end
  drive_area(piston, [3, 0], 25)
  assert_equal [row.last.area], pressers
  assert_near [1.25, 2.25], Vec2.new(row[1].transform.x, row[2].transform.x)
  refute row.any?(&:crushed?)
end

test "on_crush may destroy the press, or move the body away" do
  Physics.gravity = [0, 40]
  slab(-20, 0, 40, 1)
  presses = [0, 10].map { |x| slab(x - 2, -5, 4, 3.9) }
  breaker, runner = [0, 10].map { |x| standing_body(x, 0) }
  breaker.on_crush(&:destroy)
  runner.on_crush { runner.transform.x = 15 }
  presses.each { |press| drive_area(press, [0, 6], 5) }
  assert_equal [true, false], presses.map(&:destroyed?)
  assert_near [15, 0], runner.transform.position
  refute [breaker, runner].any?(&:crushed?)
end

test "slide_on_ceiling says whether a jump glances along a sloping ceiling" do
  Physics.gravity = [0, 40]
  Area.new(Transform2D.new, Segment.new([-10, 3], [10, -7]), solid: true)
  sliding, stopping = [true, false].map do |slides|
    standing_body(0, 0, solid: false, velocity: [0, -20], slide_on_ceiling: slides)
  end
  step 10
  assert_operator sliding.transform.x, :>, 0.5
  assert_near 0, stopping.transform.x
  assert_operator stopping.velocity_y, :>, 0
  assert standing_body(0, 9).slide_on_ceiling?
  assert_settable stopping, slide_on_ceiling: true
end

test "a ray can ask for solids alone" do
  smoke = Area.new(Transform2D.new, Rect.new(1, -1, 1, 2), tags: :cover)
  glass = slab(3, -1, 1, 2)
  wall = slab(5, -1, 1, 2, tags: :cover)
  assert_same smoke, Area.raycast([0, 0], [9, 0], solid: false).area
  assert_same glass, Area.raycast([0, 0], [9, 0], solid: true).area
  assert_same wall, Area.raycast([0, 0], [9, 0], solid: true, tag: :cover).area
end

test "a ray clears a concave shape from inside, but not from its outline" do
  cup = Area.new(Transform2D.new, Polygon.new([[0, 0], [1, 0], [1, 2], [3, 2], [3, 0], [4, 0], [4, 3], [0, 3]]))
  assert_nil Area.raycast([0.5, 1], [9, 1])
  assert_same cup, Area.raycast([2, 2], [4, 0]).area
end
