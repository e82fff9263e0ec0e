module Helpers
  def crate_at(x, y, **options)
    Body.new(Area.new(Transform2D.new(x: x, y: y), Rect.new(0, 0, 1, 1)), **options)
  end

  def solid_block(*rect, **options)
    Area.new(Transform2D.new, Rect.new(*rect), solid: true, **options)
  end
end

test "a body falls, lands once and reports its ground" do
  assert_equal Vec2.new(0, 0), Physics.gravity
  Physics.gravity = [0, 200]
  floor = solid_block(-5, 2, 10, 1)
  body = crate_at(0, 0)
  floating = crate_at(3, 0, gravity_scale: 0)
  landings = []
  body.on_land { |ground, hit, velocity| landings << [ground, hit.normal, velocity.y > 15] }
  step(10)
  assert_equal [[floor, Vec2.new(0, -1), true]], landings
  assert_near [0, 1], body.transform.position, 1e-9
  assert_equal [true, false, false], [body.grounded?, body.on_wall?, body.on_ceiling?]
  assert_same floor, body.ground
  assert_equal 0, floating.transform.y
end

test "on_hit gives the velocity to bounce with" do
  solid_block(2, -5, 1, 10)
  body = crate_at(0, 0, velocity: [90, 6])
  body.on_hit { |_wall, hit, came| body.velocity = came - (hit.normal * 2 * came.dot(hit.normal)) }
  step
  assert body.on_wall?
  step
  assert_near [-90, 6], body.velocity
  refute body.on_wall?
end

test "a body touches the solid that stops it, and passes one that it ignores" do
  solid_block(2, -5, 1, 10, tags: :gate)
  solid_block(9, -5, 1, 10, tags: :wall)
  body = crate_at(0, 0, velocity: [6000, 0])
  body.area.ignore = :gate
  met = []
  body.area.on_enter { |other, hit| met << [other.tags, hit.normal.x, hit.depth] }
  step(2)
  assert_equal [[[:wall], -1, 0]], met
  assert_near 8, body.transform.x
end

test "a fast bullet meets the nearest target first" do
  far, near = [60, 30].map { |x| Area.new(Transform2D.new(x: x), Circle.new(0, 0.5, 0.1)) }
  bullet = crate_at(0, 0, velocity: [6000, 0])
  bullet.area.on_enter { |target| [target, bullet.area].each(&:destroy) }
  step(2)
  assert_equal [true, false, true], [near, far, bullet].map(&:destroyed?)
end

test "a bullet that a wall destroys has first hit what it passed" do
  solid_block(50, -5, 1, 10)
  Area.new(Transform2D.new(x: 30), Circle.new(0, 0.5, 0.1), tags: :enemy)
  bullet = crate_at(0, 0, velocity: [6000, 0])
  Area.new(Transform2D.new(x: -3, parent: bullet.transform), Circle.new(0, 0.5, 1), tags: :enemy)
  heard = []
  bullet.area.on_enter(:enemy) { |enemy| heard << enemy.transform.x }
  bullet.on_hit { heard << bullet.area.destroy.destroyed? }
  step(2)
  assert_equal [30, true], heard
end

test "a tilemap and a one-way platform are solid unless told otherwise" do
  map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 2, 2)
  assert Area.new(Transform2D.new, map).solid?
  refute Area.new(Transform2D.new, map, solid: false).solid?
  assert Area.new(Transform2D.new, Rect.new(0, 0, 1, 1), one_way: true).solid?
end

test "an area has one body, and a body needs a live area" do
  first = crate_at(0, 0, velocity: [60, 0])
  second = Body.new(first.area, velocity: [0, 60])
  step
  assert first.destroyed?
  assert_same second, first.area.body
  assert_near [0, 1], second.transform.position
  assert_refused("finite") { second.velocity_x = Float::INFINITY }
  assert_refused("max_slope") { second.max_slope = 120 }
  first.area.destroy
  assert_refused("destroyed") { Body.new(first.area) }
  assert_includes second.inspect, "destroyed"
end

test "a body can drop through the one-way platform that it stands on" do
  Physics.gravity = [0, 30]
  ledge = solid_block(-5, 1, 10, 0.25, one_way: true)
  body = crate_at(0, 0)
  step(5)
  assert_equal [true, true, 0], [ledge.one_way?, body.grounded?, body.velocity_y]
  body.drop_through
  step(30)
  assert_operator body.transform.y, :>, 2
end

test "a ball that bounces into a corner keeps its speed" do
  corner = [[[-9, 3], [3, 3]], [[3, 3], [3, -9]]]
  corner.each { |ends| Area.new(Transform2D.new, Segment.new(*ends), solid: true) }
  balls = [0, 0.1, -0.1].map do |x|
    ball = Body.new(Area.new(Transform2D.new(x: x), Circle.new(0, 0, 0.2)), velocity: [30, 30])
    ball.on_hit { |_wall, hit, velocity| ball.velocity = velocity - (hit.normal * 2 * velocity.dot(hit.normal)) }
  end
  step 12
  assert_equal [Vec2.new(-30, -30)] * 3, balls.map(&:velocity)
end

test "a solid body without weight lifts the solid body that rides or falls on it" do
  Physics.gravity = [0, 30]
  riders = [[0, -1], [1.5, -3]].map do |x, y|
    Body.new(Area.new(Transform2D.new(x: x, y: y), Rect.new(0, 0, 1, 1), solid: true))
  end
  lift = Body.new(Area.new(Transform2D.new, Rect.new(-1, 0, 4, 1), solid: true), velocity: [0, -2], gravity_scale: 0)
  step 120
  assert_in_delta(-4, lift.transform.y, 1e-6)
  riders.each do |rider|
    assert_in_delta(-5, rider.transform.y, 1e-6)
    assert rider.grounded?
  end
end

test "a body's settings act, it persists with its area, and it can be destroyed" do
  Physics.gravity = [0, 10]
  body = nil
  make = -> { body = crate_at(0, 0) }
  SceneManager.load(Scene.new.tap { |scene| scene.define_singleton_method(:init) { make.call } })
  assert_settable body, velocity_x: 6, velocity_y: -6, gravity_scale: 0, max_slope: 30
  body.persist
  SceneManager.pop
  step 10
  assert_near [1, -1], body.transform.position
  body.destroy
  step
  assert_values [[1, -1], true, false], [body.transform.position, body.destroyed?, body.area.destroyed?]
end
