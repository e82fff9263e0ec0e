test "every setting reads back, and a body describes itself" do
  crate = rigid_box(1, 2, size: 2)
  assert_values [4, 1, 0.3, 0, 8 / 3.0], [crate.mass, crate.density, crate.friction, crate.bounce, crate.inertia]
  assert_settable crate, density: 2.0, mass: 3.0, friction: 1.0, bounce: 0.5, velocity: Vec2.new(1, 2), spin: 9.0,
                         velocity_x: 5.0, velocity_y: 6.0, gravity_scale: 2.0, damping: 1.0, spin_damping: 2.0,
                         fixed_rotation: true, bullet: true
  assert_equal [true, true, 0, 0.75], [crate.fixed_rotation?, crate.bullet?, crate.spin, crate.density]
  assert_settable crate.area, friction: 0.1, bounce: 0.2
  assert_equal [crate, [crate.area], 0.1], [crate.area.rigid_body, crate.areas, crate.friction]
  assert_equal "#<RigidBody at Vec2(1.0, 2.0) velocity=Vec2(5.0, 6.0)>", crate.inspect
end

test "what has no mass is refused with the reason, and changes nothing" do
  area = Area.new(Transform2D.new, Circle.new(0, 0, 1))
  assert_refused("mass") { RigidBody.new(area, mass: 0, friction: 1) }
  assert_refused("density", "mass") { RigidBody.new(area, density: 0) }
  assert_refused("bounce") { RigidBody.new(area, friction: 1, bounce: -1) }
  assert_refused("friction") { RigidBody.new(area, frction: 1) }
  assert_equal [0.3, false, nil], [area.friction, area.solid?, area.rigid_body]
  [Segment.new([0, 0], [1, 1]), Rect.new(0, 0, 0, 1), Circle.new(0, 0, 0)].each do |shape|
    assert_refused("no area") { RigidBody.new(Area.new(Transform2D.new, shape)) }
  end
  assert_refused("no area") { RigidBody.new(Area.new(Transform2D.new(scale_x: 0), Circle.new(0, 0, 1))) }
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 2, 2)
  assert_refused("tilemap") { RigidBody.new(Area.new(area.transform, map)) }
  assert_refused("at least one") { RigidBody.new([]) }
  assert_refused("one transform") { RigidBody.new([area, Area.new(Transform2D.new, Circle.new(0, 0, 1))]) }
  assert_refused("destroyed") { RigidBody.new(area.destroy) }
end

test "an impulse acts at once, and turns a body that it meets off centre" do
  crate = rigid_box(5, 0, mass: 6).apply_impulse([0, 12], at: [5.5, 0])
  assert_near [0, 2], crate.velocity
  assert_near Mathf.rad_to_deg(6), crate.spin
  step 30
  assert_near [5, 1], crate.center
end

test "a force does the same in update and in fixed_update, at any frame rate" do
  [30, 60, 144].each do |rate|
    framed = rigid_box(0, rate, mass: 2)
    fixed = rigid_box(0, -rate, mass: 6)
    on_update { framed.apply_force([4, 0]) }
    game.define_singleton_method(:fixed_update) { |_dt| fixed.apply_force([12, 0]).apply_torque(1) }
    step rate * 2, dt: 1.0 / rate
    assert_near [4, 4], [framed.velocity_x, fixed.velocity_x], 0.08
    assert_near Mathf.rad_to_deg(2), fixed.spin, 1.5
  end
end

test "gravity_scale, damping and fixed_rotation do what they say" do
  Physics.gravity = [0, 10]
  rising = rigid_box(0, 0, gravity_scale: -0.5)
  slowed = rigid_box(9, 0, gravity_scale: 0, velocity: [1, 0], spin: 100, damping: 1, spin_damping: 2)
  upright = rigid_box(-9, 0, fixed_rotation: true).apply_impulse([1, 0], at: [0, 9])
  step 60
  assert_near [-5, 0.37, 1.4, 0], [rising.velocity_y, slowed.velocity_x, slowed.spin / 10, upright.spin], 0.01
end

test "a stack stands flush, sleeps, and wakes when it is disturbed" do
  floor_and_gravity
  stack = Array.new(6) { |i| rigid_box(0, -0.5 - i) }
  step 200
  assert stack.all?(&:sleeping?)
  assert_near [0, -5.5], stack.last.transform.position, 0.03
  refute stack.last.wake.sleeping?
  step 60
  stack.first.area.destroy
  assert stack.first.destroyed?
  step 200
  assert_near(-4.5, stack.last.transform.y, 0.03)
  Physics.gravity = [0, -10]
  step 60
  assert_operator stack.last.transform.y, :<, -9
end

test "writing its transform teleports it, and keeps its velocity" do
  floor_and_gravity
  under = rigid_box(0, -0.5)
  over = rigid_box(0, -1.5)
  step 90
  under.transform.position = [20, -6]
  under.transform.rotation = 405
  under.velocity = [1, 0]
  step 30
  assert_near [20.5, -4.71, 405], [under.transform.position, under.transform.rotation], 0.01
  assert_near(-0.5, over.transform.y, 0.02)
end

test "on_hit comes once, with the other area, the normal, the impulse and the point" do
  floor = floor_and_gravity
  hits = []
  rigid_box(3, -5.5, mass: 2).on_hit { |*hit| hits << hit }
  step 180
  assert_equal [floor], hits.map(&:first)
  _, collision, impulse, point = hits.first
  assert_near [[0, -1], [3, 0]], [collision.normal, point], 0.03
  assert_near 20, impulse, 0.5
end

test "both bodies hear of a hit, though the first destroys itself" do
  heard = []
  [rigid_ball(-2, 0, velocity: [9, 0]), rigid_ball(0, 0)].each do |ball|
    ball.on_hit do |_other, collision|
      heard << collision.normal.x
      ball.area.destroy
      rigid_ball(0, 9 * heard.size)
    end
  end
  step 30
  assert_near [-1, 1], heard.sort
  assert_equal 2, System.stats[:rigid_bodies]
end

test "an error in a block leaves the simulation sound" do
  floor_and_gravity
  crate = rigid_box(0, -1).on_hit { raise "ouch" }
  assert_refused("ouch") { step 60 }
  step 90
  assert crate.sleeping?
end

test "a bouncing ball comes to rest, and friction and bounce come from both areas" do
  floor_and_gravity(friction: 0, bounce: 0.5)
  ball = rigid_ball(0, -4.5)
  puck = rigid_box(5, -0.5, velocity: [2, 0], friction: 1)
  heights = Array.new(400) do
    step
    -0.5 - ball.transform.y
  end
  assert_near 1, heights.drop(60).max, 0.1
  assert ball.sleeping?
  assert_near 2, puck.velocity_x
end

test "tags and ignore apply at once, even to a body that sleeps" do
  floor_and_gravity(tags: :floor)
  under = rigid_box(0, -0.5)
  over = rigid_box(0, -1.5)
  step 90
  under.area.tags = :ghost
  over.area.ignore = :ghost
  step 90
  assert_near(-0.5, over.transform.y, 0.02)
  under.area.ignore = :floor
  step 60
  assert_operator under.transform.y, :>, 4
end

test "its area has events with solids that it rests on, and is found by queries" do
  floor = floor_and_gravity
  events = []
  crate = rigid_box(0, -2)
  crate.area.on_enter { |other| events << other }.on_exit { events << :exit }
  step 120
  assert_equal [floor], events
  assert_same crate.area, Area.raycast([0, -9], [0, 9], solid: true).area
  crate.apply_impulse([0, -5])
  step 9
  assert_equal [floor, :exit], events
end

test "a body of several areas has their mass, and loses one at a time" do
  root = Transform2D.new
  areas = [Area.new(Transform2D.new(x: 3, parent: root), Rect.new(0, 0, 1, 1)), Area.new(root, Rect.new(0, 0, 1, 1))]
  body = RigidBody.new(areas, spin: 90)
  assert_same root, body.transform
  step 60
  assert_near [2, [2, 0.5], 90], [body.mass, body.center, root.rotation]
  areas.first.destroy
  assert_near 1, body.mass
  areas.last.scale = 3
  assert_near 9, body.mass
  areas.last.destroy
  assert body.destroyed?
end

test "an area has one body of either kind, and is solid only while it is rigid" do
  area = Area.new(Transform2D.new, Circle.new(0, 0, 1))
  walker = Body.new(area)
  first = RigidBody.new(area)
  second = RigidBody.new(area)
  third = RigidBody.new(Area.new(area.transform, Circle.new(0, 0, 1)))
  assert_equal [true, false], [third.area.solid?, area.solid?]
  Body.new(third.area)
  assert [walker, first, second, third].all?(&:destroyed?)
  refute RigidBody.new(area).destroy.area.solid?
end

test "a concave body holds a ball, and an ellipse rolls onto its side" do
  floor_and_gravity
  cup = Polygon.new([[-2, -2], [-1.5, -2], [-1.5, -0.5], [1.5, -0.5], [1.5, -2], [2, -2], [2, 0], [-2, 0]])
  RigidBody.new(Area.new(Transform2D.new, cup))
  ball = rigid_ball(0, -4)
  egg = Area.new(Transform2D.new(x: 9, y: -2, rotation: 60), Circle.new(0, 0, 0.5), scale: [2, 1])
  assert_near Math::PI / 2, RigidBody.new(egg, spin_damping: 2).mass
  step 400
  assert_near [-1, -0.5], [ball.transform.y, egg.transform.y], 0.03
end

test "it falls and rests alike under a parent that is mirrored, scaled, turned or sheared" do
  floor_and_gravity
  wedge = Polygon.new([[0, 0], [2, 0], [0, -1]])
  [{ scale_x: -1 }, { scale: 2 }, { rotation: 200, scale_y: -1 }, { scale_x: 2 }].each_with_index do |settings, i|
    parent = Transform2D.new(x: i * 10, y: -5, **settings)
    body = RigidBody.new(Area.new(Transform2D.new(parent: parent, rotation: 20), wedge), friction: 1)
    step 400
    assert body.sleeping?, settings.inspect
    corners = body.area.world_area.points.map(&:y).sort
    assert_near [0, 0], corners.last(2), 0.03
  end
end

test "a parent that jumps or flips takes it along, and one that glides does not" do
  parent = Transform2D.new
  crate = rigid_box(1, 0)
  crate.transform.parent = parent
  step
  30.times do
    parent.x += 0.1
    step
  end
  assert_near [1, 0], crate.transform.world_position
  parent.y = 50
  step
  assert_near [1, 50], crate.transform.world_position
  parent.scale_x = -1
  step
  assert_near [5, 50], crate.transform.world_position
end

test "a rigid body may hang from another's transform, and so may a solid" do
  ship = rigid_box(0, 0, velocity: [200, 0], spin: 500)
  Area.new(Transform2D.new(parent: ship.transform), Rect.new(0, 0, 1, 1), solid: true)
  left = RigidBody.new(Area.new(Transform2D.new(y: 9, parent: ship.transform), Circle.new(0, 0, 0.5)))
  step 60
  assert_near [[200, 0], [0, 9]], [ship.transform.position, left.transform.world_position], 0.01
end

test "a game plays the same in pixels, in tiny units and far from the origin" do
  results = [[1, 0], [32, 0], [1 / 64.0, 0], [1, 3e7]].map do |unit, x|
    Physics.gravity = [0, 10 * unit]
    floor = Area.new(Transform2D.new(x: x), Rect.new(-900 * unit, 0, 1800 * unit, unit), solid: true)
    crate = rigid_box(x, -3 * unit, size: unit, velocity: [4 * unit, 0], bounce: 0.3)
    step 300
    assert crate.sleeping?
    [floor, crate.area].each(&:destroy)
    (crate.transform.position - Vec2.new(x, 0)) / unit
  end
  results.each { |result| assert_near results.first, result, 0.001 }
end

test "nothing fast passes through a thin solid, nor a bullet through a body" do
  Area.new(Transform2D.new, Segment.new([30, -9], [30, 9]), solid: true)
  shot = rigid_ball(0, 0, radius: 0.2, velocity: [700, 0])
  target = rigid_box(20, 5)
  rigid_ball(0, 5, radius: 0.2, velocity: [500, 0], bullet: true, mass: 5)
  step 20
  assert_near [29.8, 29.5], [shot.transform.x, target.transform.x], 0.3
end

test "it moves evenly at 144 frames a second, and is exact in fixed_update" do
  crate = rigid_box(0, 0, velocity: [6, 0], spin: 60)
  seen = []
  game.define_singleton_method(:fixed_update) { |_dt| seen << crate.transform.x }
  step 9, dt: 1 / 144.0
  places = Array.new(100) do
    step dt: 1 / 144.0
    [crate.transform.x, crate.transform.rotation]
  end
  places.each_cons(2) do |(x, turn), (next_x, next_turn)|
    assert_near [6 / 144.0, 60 / 144.0], [next_x - x, next_turn - turn], 1e-5
  end
  assert_near Array.new(seen.size) { |i| i * 0.1 }, seen, 1e-4
end

test "a pile ends in the same place at any frame rate, with or without a pause" do
  results = [[60, false], [144, false], [24, false], [60, true]].map do |rate, pauses|
    SceneManager.load(Scene.new)
    pile = nil
    scene = Scene.new
    test = self
    scene.define_singleton_method(:init) do
      test.floor_and_gravity
      pile = Array.new(12) { |i| test.rigid_box(i % 3 * 0.37, -1 - (i * 1.2)) }
    end
    SceneManager.load(scene)
    step rate, dt: 1.0 / rate
    if pauses
      SceneManager.push(Scene.new)
      before = pile.map { |crate| crate.transform.position }
      step 30
      assert_equal(before, pile.map { |crate| crate.transform.position })
      SceneManager.pop
    end
    step rate * 9, dt: 1.0 / rate
    assert pile.all?(&:sleeping?)
    pile.map { |crate| crate.transform.position }
  end
  assert_equal 1, results.uniq.size
end

test "it outlasts its scene once it persists" do
  scene = Scene.new
  bodies = nil
  test = self
  scene.define_singleton_method(:init) do
    bodies = [test.rigid_ball(0, 0, velocity: [1, 0]).persist, test.rigid_ball(0, 5)]
  end
  SceneManager.load(scene)
  step 30
  SceneManager.load(Scene.new)
  step 30
  assert_equal [false, true], bodies.map(&:destroyed?)
  assert_near 1, bodies.first.transform.x
end

test "it casts a shadow where it now is" do
  camera = test_camera
  lighting = Lighting.new(ambient: :black)
  Light.new(Transform2D.new, radius: 40)
  rigid_box(3, -6, size: 2, velocity: [0, 6])
  on_draw do
    Graphics.clear(:white)
    camera.use { lighting.draw }
  end
  step
  assert_operator pixel(600, 300).first, :>, 100
  step 59
  assert_pixel :black, 600, 300
end

test "Debug.draw_areas shows sleeping bodies and joints" do
  Camera2D.current = test_camera
  Debug.draw_areas = true
  rigid_box(0, 0, size: 2)
  Joint.rope(rigid_ball(5, 0), nil, to: [5, -5])
  colors = ->(x, y) { (-1..1).map { |by| pixel(x + by, y).first(3) } }
  step
  assert_includes colors.call(376, 300), [255, 160, 64]
  assert_includes colors.call(520, 240), [255, 0, 255]
  step 60
  assert_includes colors.call(376, 300), [150, 150, 150]
end
