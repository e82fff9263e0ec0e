test "vectors are values" do
  a = Vec2.new(3, 4)
  assert_equal Vec2.new(4, 6), a + [1, 2]
  assert_equal [Vec2.new(2, 2), Vec2.new(6, 8), Vec2.new(1.5, 2), Vec2.new(-3, -4)],
               [a - Vec2.new(1, 2), a * 2, a / 2, -a]
  assert_equal 1, { a => 1 }[Vec2.new(3.0, 4.0)]
  assert_equal Vec2.new(0.0, 0).hash, Vec2.new(-0.0, 0).hash
  assert_equal({ "x" => 3, "y" => 4, "_type" => "Vec2" }, a.to_h)
  assert_equal "Vec2(3.0, 4.0)", a.inspect
  refute_equal a, [3, 4]
  refute_respond_to a, :x=
  assert_equal a, a.dup
  assert_equal [a * 2, a * 0.5], [2 * a, 0.5 * a], "coerce"
  assert_refused("divided by 0") { a / 0 }
end

test "vectors measure and turn in degrees, clockwise" do
  a = Vec2.new(3, 4)
  assert_near [5, 0.6, 0.8, 11, 2, 5], [a.length, a.normalized, a.dot([1, 2]), a.cross([1, 2]), a.distance_to([0, 0])]
  assert_equal [90, Vec2.new(-4, 3), Vec2.new(0, 1)], [Vec2.new(0, 2).angle, a.rotated(90), Vec2.from_angle(90)]
  assert_equal [Vec2.new, Vec2.new(4, 2)], [Vec2.new.normalized, a.lerp([5, 0], 0.5)]
end

test "Vec3 and Rect are values too" do
  v = Mathf::Vec3.new(1, 2, 3)
  assert_equal [2, 4, 6], (((v + v) - v) * 4 / 2).to_a
  assert_equal Vec3.new(-1, -2, -3), -Vec3.from_h(v.to_h)
  r = Graphics::Rect.new(1, 2, 4, 6)
  assert_equal [5, 8, Vec2.new(3, 5), 4, 6], [r.right, r.bottom, r.center, r.width, r.height]
  assert_equal [true, false], [r.contains?([1, 2]), r.contains?([5, 2])]
  assert_equal [true, false], [r.overlaps?([4, 2, 1, 1]), r.overlaps?([5, 2, 1, 1])]
  assert_equal r, Rect.from_h(r.to_h)
end

test "Mathf interpolates, clamps and wraps" do
  assert_equal [5, 0.25, 0.5, 150],
               [Mathf.lerp(0, 10, 0.5), Mathf.inverse_lerp(0, 4, 1), Mathf.smoothstep(0, 2, 1),
                Mathf.remap(5, 0, 10, 100, 200)]
  assert_equal [3, 350, 0, 2, 5, -1],
               [Mathf.clamp(9, 0, 3), Mathf.wrap(-10, 0, 360), Mathf.wrap(360, 0, 360),
                Mathf.move_toward(0, 5, 2), Mathf.move_toward(4, 5, 2), Mathf.sign(-7)]
  assert_near [5, 25, Math::PI, 180],
              [Mathf.distance(0, 0, 3, 4), Mathf.distance_squared(0, 0, 3, 4), Mathf.deg_to_rad(180),
               Mathf.rad_to_deg(Math::PI)]
  assert_equal [0, 1], [Mathf.inverse_lerp(2, 2, 5), Mathf.wrap(7, 1, 1)]
  assert_refused("low end") { Mathf.clamp(1, 3, 0) }
end

test "random numbers keep to their range and follow the seed" do
  assert_equal [1, 2, 3], Array.new(100) { Mathf.random_int(1, 3) }.uniq.sort
  assert(Array.new(50) { Mathf.random_float(2, 3) }.all? { |value| value >= 2 && value < 3 })
  draws = Array.new(2) do
    srand(7)
    Mathf.random_float
  end
  assert_equal draws[0], draws[1]
end

test "a multiple assignment takes a point or a rect apart, and nothing else does" do
  point = Vec2.new(3, 4)
  x, y = point
  left, *, height = Rect.new(1, 2, 3, 4)
  assert_equal [3, 4, 1, 4], [x, y, left, height]
  assert_equal([7], [[point, 0]].map { |(a, b), _| a + b })
  assert_equal [point], [[point]].flatten
  assert_equal([[point, nil]], [point].map { |a, b| [a, b] })
end
