test "a hinge turns by its motor, as far as its limits" do
  door = rigid_box(1, 0)
  hinge = Joint.hinge(door, nil, at: [0, 0], motor: 90, limits: -10..120)
  step 60
  assert_near [90, [0, 1], [0, 0], [0, 0]], [hinge.angle, door.center, hinge.anchor_a, hinge.anchor_b], 0.5
  step 60
  assert_near 120, hinge.angle, 2.5
  hinge.limits = [-45, 0]
  hinge.motor = -200
  step 90
  assert_near(-45, hinge.angle, 2.5)
  assert_equal [:hinge, door, nil, -45.0..0.0, [hinge]], [hinge.kind, hinge.a, hinge.b, hinge.limits, door.joints]
end

test "a motor is as strong as max_torque, in any unit" do
  [1, 32].each do |unit|
    Physics.gravity = [0, 10 * unit]
    arms = [1.1, 0.9].map do |share|
      arm = rigid_box(2 * unit, share * 99 * unit, size: unit, mass: 3)
      Joint.hinge(arm, at: [0, arm.center.y], motor: 0, max_torque: share * 60 * unit * unit)
    end
    step 60
    assert_equal([false, true], arms.map { |hinge| hinge.angle > 5 })
    arms.each { |hinge| hinge.a.area.destroy }
  end
end

test "a wheel that has turned thousands of times is still welded as it was" do
  a = rigid_box(0, 0, spin: 3000)
  b = rigid_box(0, 0, spin: 3000)
  b.transform.rotation = 750
  weld = Joint.weld(a, b)
  step 1500
  assert_near [75_000, 0], [a.transform.rotation, weld.angle], 2
end

test "a rod keeps its length, a rope only stops at it, and a spring swings at its frequency" do
  Physics.gravity = [0, 10]
  rod = Joint.distance(rigid_ball(0, 1), nil, to: [0, 0], length: 3)
  rope = Joint.rope(rigid_ball(9, 1, mass: 2), nil, to: [9, 0], length: 4)
  spring = Joint.spring(rigid_ball(20, 2, gravity_scale: 0), nil, to: [20, 0], length: 3, frequency: 1, damping: 0)
  step 30
  assert_near [3, 2.3, 3.85], [rod, rope, spring].map { |joint| joint.a.center.y }, 0.05
  step 90
  assert_near [4, 20], [rope.a.center.y, rope.force], 0.02
  rope.length = 2
  step 30
  assert_near 2, rope.a.center.y, 0.02
end

test "a slider goes along its axis, and does not turn" do
  Physics.gravity = [0, 10]
  piston = rigid_box(0, 0, spin: 50)
  slider = Joint.slider(piston, nil, axis: [3, -4], limits: 0..5, motor: 2, max_force: 100)
  step 60
  assert_near [2, [1.2, -1.6], 0], [slider.travel, piston.center, slider.angle], 0.02
  step 120
  assert_near 5, slider.travel, 0.02
  slider.motor = nil
  step 120
  assert_near 0, slider.travel, 0.02
end

test "a car drives on its wheels" do
  floor_and_gravity(friction: 1)
  car = RigidBody.new(Area.new(Transform2D.new(y: -1), Rect.new(-1.5, -0.3, 3, 0.6)))
  axles = [-1, 1].map { |x| Joint.wheel(rigid_ball(x, -0.5, friction: 1), car, motor: 360, max_torque: 9) }
  step 180
  assert_near [Math::PI, 0], car.velocity, 0.05
  axles.each { |axle| assert_operator axle.travel, :>, 0.005 }
end

test "a drag pulls a body by the point that it holds" do
  Physics.gravity = [0, 10]
  crate = rigid_box(0, 0, spin_damping: 5)
  hand = Joint.drag(crate, at: [0.5, 0])
  hand.target = [5, -5]
  step 300
  assert_near [[5, -5], [5, -4.5]], [hand.anchor_a, crate.center], 0.05
  hand.max_force = 5
  step 60
  assert_operator crate.center.y, :>, -3
end

test "joined bodies pass through each other unless they are to collide" do
  gaps = [false, true].map do |collide|
    a, b = [0, 0.5].map { |x| rigid_box(x, collide ? 9 : 0) }
    Joint.rope(a, b, length: 5, collide: collide)
    step 60
    b.center.x - a.center.x
  end
  assert_near [0.5, 1], gaps, 0.02
end

test "a joint breaks once, over its break_force" do
  Physics.gravity = [0, 10]
  forces = []
  strong, weak = [31, 29].map do |limit|
    Joint.weld(rigid_box(limit, 0, mass: 3), nil, break_force: limit).on_break { |force| forces << force }
  end
  step 60
  assert_near [30], forces
  assert_equal [false, true, true], [strong.broken?, weak.broken?, weak.destroyed?]
  assert_equal "#<Joint weld at Vec2(31.0, 0.0)>", strong.inspect
  assert_operator weak.a.center.y, :>, 4
  strong.destroy
  step 30
  assert_equal [1, false], [forces.size, strong.broken?]
  assert_operator strong.a.center.y, :>, 1
end

test "a joint ends with either body, and follows one that is resized" do
  Physics.gravity = [0, 10]
  top, bottom = [1, 2].map { |y| rigid_box(0, y) }
  Joint.hinge(top, at: [0, 0.5]).persist
  link = Joint.hinge(bottom, top, at: [0, 1.5])
  top.transform.scale = 2
  step 60
  assert_near [1.5, 3], [top.center.y, bottom.center.y], 0.02
  top.area.destroy
  assert_equal [true, []], [link.destroyed?, bottom.joints]
end

test "settings read back, and wrong ones are refused" do
  a, b = [0, 2].map { |x| rigid_box(x, 0) }
  assert_settable Joint.wheel(a, b), limits: 0.0..1.0, motor: 1.0, max_torque: 2.0, frequency: 3.0, damping: 0.1,
                                     break_force: 4.0
  assert_settable Joint.drag(a), target: Vec2.new(1, 1), max_force: 3.0
  assert_settable Joint.spring(a, b), length: 1.0
  assert_refused("two different") { Joint.weld(a, a) }
  assert_refused("low to high") { Joint.hinge(a, b, limits: 5..1) }
  assert_refused("axis") { Joint.slider(a, b, axis: [0, 0]) }
  assert_refused("to:") { Joint.rope(a, nil) }
  assert_refused("motor") { Joint.weld(a, b, motor: 1) }
  assert_refused("one body") { Joint.drag(a, b) }
  assert_refused("a spring joint has no motor") { a.joints.last.motor = 1 }
  assert_equal 3, a.joints.size
  assert_refused("destroyed") { Joint.hinge(a, b.destroy) }
end
