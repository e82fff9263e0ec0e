module Helpers
  # "#" is solid and "-" is a platform. The first row's top is at a y of 0.
  def tiled_ground(*rows, transform: Transform2D.new)
    Physics.gravity = [0, 10]
    map = Tilemap.from_rows(Texture.load("sheet.png"), 24, 24, rows, legend: { "#" => 0, "-" => 1 })
    map.define_tile(0, solid: true).define_tile(1, platform: true)
    Area.new(transform, map)
    map
  end

  def walker_at(x, y, solid: true, **options)
    Body.new(Area.new(Transform2D.new(x: x, y: y), Rect.new(-0.4, -1, 0.8, 1), solid: solid), **options)
  end
end

test "nothing catches on the joints of tiles, of platforms or of separate areas" do
  tiled_ground("#" * 60, "#" * 60)
  tiled_ground("-" * 60, transform: Transform2D.new(y: 10))
  60.times { |x| Area.new(Transform2D.new(x: x, y: 20), Rect.new(0, 0, 1, 1), solid: true) }
  hits = 0
  [0.3, 2, 7, 19].product([0, 10, 20], %i[rigid_box rigid_ball]).each do |speed, y, kind|
    body = send(kind, 1.43, y - 0.5, friction: 0, gravity_scale: 4)
    step 9
    body.on_hit { hits += 1 }.velocity = [speed, 0]
    step 90
    assert_near [speed, 0, 0, y - 0.5], [body.velocity, body.spin / 50, body.transform.y], 0.02
    body.area.destroy
  end
  assert_equal 0, hits
end

test "nor on a wall or a turned floor, and the floor and the wall of one map are two hits" do
  level = Transform2D.new(rotation: 30)
  tiled_ground(*["#{'.' * 29}#"] * 3, "#" * 30, transform: level)
  crate = rigid_box(*level.to_world([1, 2]).to_a, friction: 0)
  crate.transform.rotation = 30
  normals = []
  crate.on_hit { |_map, collision| normals << collision.normal.rotated(-30) }
  step 150
  assert_near 12.5, crate.velocity.length, 0.05
  step 150
  assert_near [[0, -1], [-1, 0]], normals, 0.02
  assert_near [28.5, 2.5], level.to_local(crate.transform.position), 0.03
end

test "digging a tile drops what is on it, and disturbs nothing else" do
  map = tiled_ground("#########", "#########")
  dropped, other = [1.5, 6.5].map { |x| rigid_box(x, -0.4, size: 0.8) }
  step 90
  map.set(1, 0, -1)
  step
  assert_equal [false, true], [dropped.sleeping?, other.sleeping?]
  step 90
  assert_near 0.6, dropped.transform.y, 0.02
  map.define_tile(0, solid: false)
  step 60
  assert_operator other.transform.y, :>, 4
end

test "a solid that is made, changed, moved, disabled or destroyed acts at once" do
  changes = [->(it) { it.destroy }, ->(it) { it.enabled = false }, ->(it) { it.solid = false },
             ->(it) { it.shape = Rect.new(5, 0, 1, 1) }, ->(it) { it.transform.x = 400 },
             ->(it) { it.transform.parent = Transform2D.new(y: 30) }, ->(it) { it.transform.scale = 0 }]
  changes.each do |change|
    floor = floor_and_gravity
    crate = rigid_box(2, -0.5)
    step 60
    assert crate.sleeping?
    change.call(floor)
    step 60
    assert_near [2, 4.5], crate.transform.position, 0.2
    [floor, crate.area].each(&:destroy)
  end
  floor_and_gravity
  crate = rigid_box(0, -0.5)
  step 60
  Area.new(Transform2D.new, Rect.new(-1, -0.3, 2, 0.3), solid: true)
  step 60
  assert_near(-0.8, crate.transform.y, 0.02)
end

test "a floor that is put a little higher lifts a crate, and does not fling it" do
  floor = floor_and_gravity
  crate = rigid_box(0, -0.5)
  step 60
  floor.transform.y = -0.6
  40.times do
    step
    assert_operator crate.transform.y, :>, -1.2
  end
  assert_near(-1.1, crate.transform.y, 0.02)
end

test "a lift carries a crate at any frame rate, whichever update moves it" do
  Physics.gravity = [0, 10]
  [60, 30, 144].product(%i[update fixed_update], [false, true]).each do |rate, hook, one_way|
    lift = Area.new(Transform2D.new, Rect.new(-3, 0, 6, 0.2), solid: true, one_way: one_way, friction: 1)
    crate = rigid_box(0, -0.5, friction: 1)
    step rate, dt: 1.0 / rate
    game.define_singleton_method(hook) { |dt| lift.transform.position += Vec2.new(dt, -2 * dt) }
    step rate, dt: 1.0 / rate
    rate.times do
      step dt: 1.0 / rate
      assert_near [1, -2], crate.velocity, 0.02
      assert_near(-0.5, crate.transform.y - lift.transform.y, hook == :update ? 0.02 : 0.05)
    end
    game.define_singleton_method(hook) { |_dt| nil }
    step rate * 3, dt: 1.0 / rate
    assert crate.sleeping?
    [lift, crate.area].each(&:destroy)
  end
end

test "a Body that is a lift carries a crate too" do
  Physics.gravity = [0, 10]
  lift = Body.new(Area.new(Transform2D.new, Rect.new(-2, 0, 4, 0.5), solid: true), gravity_scale: 0, velocity: [0, -2])
  crate = rigid_box(0, -0.5)
  step 120
  assert_near [-4, -4.5], [lift.transform.y, crate.transform.y], 0.02
end

test "bodies stay in a level that turns, and Box2D has as few of its tiles whatever its size" do
  Physics.gravity = [0, 10]
  counts = [30, 300].map do |side|
    map = Tilemap.new(Texture.load("sheet.png"), 24, 24, side, side).define_tile(0, solid: true)
    map.fill(0)
    map.fill_rect((side / 2) - 4, (side / 2) - 4, 8, 8, -1)
    level = Area.new(Transform2D.new, map, offset: [-side / 2, -side / 2])
    crates = Array.new(10) { |i| rigid_box((i % 5 * 1.2) - 2.4, i / 5 * 1.2) }
    on_update { |dt| level.transform.rotation += 50 * dt }
    step 400
    crates.each { |crate| assert_operator level.transform.to_local(crate.center).abs.to_a.max, :<, 3.55 }
    System.stats[:ground_pieces].tap { [level, *crates.map(&:area)].each(&:destroy) }
  end
  assert_operator counts.max, :<, 70
  assert_equal 0, System.stats[:ground_pieces]
end

test "the tiles that a body has left behind are let go" do
  tiled_ground("#" * 900)
  puck = rigid_box(1, -0.5, friction: 0, velocity: [100, 0])
  step 480
  assert_near 801, puck.transform.x, 0.1
  assert_operator System.stats[:ground_pieces], :<, 120
end

test "a one-way platform lets a body up through it and holds it, however heavy its load" do
  tiled_ground("---")
  Area.new(Transform2D.new(x: 10), Segment.new([0, 0], [3, 0]), one_way: true)
  hits = 0
  jumpers = [rigid_box(1.5, 3), rigid_ball(11.5, 3)].each { |body| body.on_hit { hits += 1 }.velocity = [0, -10] }
  short = rigid_box(12, 9, velocity: [0, -1])
  short.transform.position = [21, 0.2]
  Area.new(Transform2D.new(x: 20), Rect.new(0, 0, 3, 0.2), one_way: true)
  step 200
  assert_equal 2, hits
  rigid_box(1.5, -1.6, mass: 30)
  step 200
  assert_near [-0.5, -0.5], jumpers.map { |body| body.transform.y }, 0.05
  assert_operator short.transform.y, :>, 9
end

test "it rolls in a concave solid, and rests on one of any size" do
  Physics.gravity = [0, 10]
  Area.new(Transform2D.new, Polygon.new([[-5, -3], [0, 0], [5, -3], [5, 2], [-5, 2]]), solid: true)
  Area.new(Transform2D.new, Rect.new(-1e12, 9, 2e12, 1e12), solid: true)
  Area.new(Transform2D.new(x: 40, y: 5), Circle.new(0, 0, 2), solid: true)
  bodies = [rigid_ball(-3, -4), rigid_box(20, 0), rigid_box(40, 0)]
  step 600
  assert_near [[0, -0.583], [20, 8.5], [40, 2.5]], bodies.map(&:center), 0.03
end

test "a Body stands on rigid bodies, and walks across a row of them" do
  floor_and_gravity
  Area.new(Transform2D.new, Rect.new(-4, -1, 3.5, 1), solid: true)
  crates = Array.new(5) { |x| rigid_box(x, -0.5) }
  [true, false].each do |solid|
    hero = walker_at(-2, -1, solid: solid)
    on_update { hero.velocity_x = hero.transform.x < 4 ? 3 : 0 }
    step 240
    assert_same crates.last.area, hero.ground
    assert_near [4, -1], hero.transform.position, 0.06
    assert_near(Array.new(5) { |x| [x, -0.5] }, crates.map(&:center), 0.03)
    hero.area.destroy
  end
end

test "a Body pushes a crate up to a wall at any frame rate, but not one that is too heavy" do
  floor_and_gravity
  Area.new(Transform2D.new, Rect.new(6, -5, 1, 5), solid: true)
  [60, 144, 30].product([true, false]).each do |rate, solid|
    hero = walker_at(0, 0, solid: solid)
    crate = rigid_box(1.5, -0.5)
    on_update { hero.velocity_x = 3 }
    step rate * 4, dt: 1.0 / rate
    assert_near [[4.6, 0], [5.5, -0.5]], [hero.transform.position, crate.center], 0.04
    refute hero.crushed?
    [hero, crate].each { |body| body.area.destroy }
  end
  hero = walker_at(0, 0)
  boulder = rigid_box(1.5, -0.5, mass: 500)
  on_update { hero.velocity_x = 3 }
  step 120
  assert_near 1.5, boulder.center.x, 0.02
  assert_settable hero, mass: 100.0
  step 60
  assert_operator boulder.center.x, :>, 3
end

test "a Body's weight tips a seesaw" do
  floor_and_gravity
  plank = RigidBody.new(Area.new(Transform2D.new(y: -1), Rect.new(-3, -0.1, 6, 0.2)))
  Joint.hinge(plank)
  hero = walker_at(2, -1.5, mass: 1)
  step 240
  assert_near 17.5, plank.transform.rotation, 1
  assert_same plank.area, hero.ground
end

test "a solid Body stops a crate that falls or slides into it" do
  floor_and_gravity
  hero = walker_at(0, 0)
  hat = rigid_box(0, -4, size: 0.6)
  puck = rigid_box(-4, -0.4, size: 0.8, velocity: [8, 0])
  crushes = 0
  hero.on_crush { crushes += 1 }
  step 180
  assert_near [[0, 0], -1.3, -0.8, 0], [hero.transform.position, hat.center.y, puck.center.x, crushes], 0.04
end

test "a body among too many tiles raises, and the game can go on" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 300, 300).define_tile(0, solid: true)
  map.fill(0)
  Area.new(Transform2D.new, map)
  giant = rigid_box(150, 150, size: 200)
  assert_refused("50000 tiles") { step }
  giant.area.destroy
  ball = rigid_ball(-9, 0, velocity: [1, 0])
  step 60
  assert_near [-8, 0], ball.center
end

test "a crate fits a shaft and a tunnel of exactly its own size" do
  tiled_ground(*["#.#"] * 20)
  tiled_ground("#" * 20, "." * 20, "#" * 20, transform: Transform2D.new(x: 10))
  falling = rigid_box(1.5, -0.5)
  sliding = rigid_box(11.5, 1.5, velocity: [5, 0], friction: 0)
  step 60
  assert_near [[0, 10], [5, 0]], [falling.velocity, sliding.velocity], 0.01
end

test "a Body walks over a rope bridge, and off its far end" do
  Physics.gravity = [0, 30]
  [-5, 8].each { |x| Area.new(Transform2D.new, Rect.new(x, 0, 5, 1), solid: true) }
  planks = Array.new(8) do |i|
    RigidBody.new(Area.new(Transform2D.new(x: i + 0.5, y: 0.1), Rect.new(-0.5, -0.1, 1, 0.2)), density: 5)
  end
  [nil, *planks, nil].each_cons(2).with_index { |pair, x| Joint.hinge(*pair.compact, at: [x, 0.1]) }
  [true, false].each do |solid|
    hero = walker_at(-2, 0, solid: solid)
    on_update { hero.velocity_x = 4 }
    step 195
    assert_near [11, 0], hero.transform.position, 0.3
    hero.area.destroy
  end
end

test "a Body rides a crate that rides a lift" do
  Physics.gravity = [0, 20]
  [60, 144].each do |rate|
    lift = Area.new(Transform2D.new, Rect.new(-3, 0, 6, 0.3), solid: true)
    crate = rigid_box(0, -0.5)
    hero = walker_at(0, -1)
    time = 0
    on_update { |dt| lift.transform.y = 2 * (Math.cos(2 * (time += dt)) - 1) }
    (rate * 5).times do
      step dt: 1.0 / rate
      assert_near [0, -1], hero.transform.position - lift.transform.position, 0.08
    end
    [lift, crate.area, hero.area].each(&:destroy)
  end
end

test "a stack that stands across a joint of tiles falls asleep" do
  tiled_ground("####")
  stack = Array.new(6) { |i| rigid_box(1.7, -0.5 - i) }
  step 300
  assert stack.all?(&:sleeping?)
  assert_near [1.7, -5.5], stack.last.center, 0.03
end
