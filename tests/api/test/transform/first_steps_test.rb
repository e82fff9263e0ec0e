test "defaults" do
  t = Transform2D.new
  assert_values [0, 0, 0, 0, 1, 1, 0, 0, 1, nil],
                [t.x, t.y, t.z, t.rotation, t.scale_x, t.scale_y, t.origin_x, t.origin_y, t.parallax, t.parent]
end

test "every keyword" do
  t = Transform2D.new(x: 5.0, y: 3.0, z: 7, rotation: 45, scale_x: 2.0, scale_y: 3.0,
                      origin_x: 0.5, origin_y: 0.25, parallax: 0.3)
  assert_values [5, 3, 7, 45, 2, 3, 0.5, 0.25, 0.3],
                [t.x, t.y, t.z, t.rotation, t.scale_x, t.scale_y, t.origin_x, t.origin_y, t.parallax]
end

test "position is a Vec2" do
  t = Transform2D.new
  t.position = Mathf::Vec2.new(10.0, 5.0)
  t.x += 2
  assert_values [[12, 5]], [t.position]
end

test "origin is a Vec2" do
  t = Transform2D.new
  t.origin = Mathf::Vec2.new(0.5, 0.25)
  assert_values [0.5, 0.25, [0.5, 0.25]], [t.origin_x, t.origin_y, t.origin]
end

test "rotation accumulates in degrees" do
  t = Transform2D.new
  t.rotation = 45
  t.rotation += 90
  assert_values [135], [t.rotation]
end

test "local and world position" do
  parent = Transform2D.new(x: 10, y: 5)
  child = Transform2D.new(x: 1.0)
  child.parent = parent
  assert_values [1, [11, 5]], [child.x, child.world_position]
end

test "world rotation adds and world scale multiplies" do
  parent = Transform2D.new(x: 10, y: 5)
  child = Transform2D.new(x: 1.0)
  child.parent = parent
  parent.rotation = 30
  child.rotation = 15
  assert_values [45], [child.world_rotation]
  parent.scale_x = 2.0
  child.scale_x = 1.5
  assert_values [[3, 1]], [child.world_scale]
end

test "tank, turret and gun" do
  tank = Transform2D.new(x: 10.0, y: 5.0)
  turret = Transform2D.new(y: -0.5)
  gun = Transform2D.new(x: 1.0)
  turret.parent = tank
  gun.parent = turret
  assert_values [[11, 4.5]], [gun.world_position]
  tank.x += 2
  turret.rotation = 90
  assert_values [[12, 5.5], 90], [gun.world_position, gun.world_rotation]
  gun.parent = nil
  assert_values [[1, 0]], [gun.world_position]
end

test "the parent is the same object" do
  parent = Transform2D.new
  child = Transform2D.new
  child.parent = parent
  assert_values [true], [child.parent.equal?(parent)]
end

test "the origin moves neither the world position nor the children" do
  tank = Transform2D.new(x: 10, y: 5, origin_x: 0.5, origin_y: 0.5)
  turret = Transform2D.new(y: -0.5)
  turret.parent = tank
  assert_values [[10, 5], [10, 4.5]], [tank.world_position, turret.world_position]
end

test "forward and right" do
  t = Transform2D.new
  assert_values [[1, 0], [0, 1]], [t.forward, t.right]
  t.rotation = 90
  assert_values [[0, 1], [-1, 0]], [t.forward, t.right]
end

test "a mirrored parent mirrors its child" do
  player = Transform2D.new(x: 10, scale_x: -1)
  gun = Transform2D.new(x: 2, rotation: 30)
  gun.parent = player
  assert_values [[8, 0], -30, [-1, 1], [-0.866, 0.5]],
                [gun.world_position, gun.world_rotation, gun.world_scale, gun.forward]
end

test "snapping to a grid" do
  t = Transform2D.new(x: 2.4, y: -2.6)
  t.snap_to_grid!(1.0)
  assert_values [[2, -3]], [t.position]
end

test "rounding to a pixel with no camera" do
  t = Transform2D.new(x: 2.4, y: 7.6)
  t.round_to_pixel!
  assert_values [[2, 8]], [t.position]
end

test "rounding to a pixel of the current camera" do
  Camera.current = Camera.new(viewport_size: Vec2.new(320, 180), view_height: 9)
  t = Transform2D.new(x: 2.41, y: 7.64)
  t.round_to_pixel!
  assert_values [[2.4, 7.65]], [t.position]
end

test "interpolation" do
  assert_values [[2.5, 1]], [Transform2D.lerp_position(Vec2.new(0, 0), Vec2.new(10, 4), 0.25)]
  assert_values [315], [Transform2D.lerp_rotation(0, 270, 0.5) % 360]
  assert_values [[1.5, 2]], [Transform2D.lerp_scale(Vec2.new(1, 1), Vec2.new(2, 3), 0.5)]
end

test "center_origin is in world units" do
  s = sprite(:red)
  s.center_origin
  assert_values [0.5, 0.5], [s.transform.origin_x, s.transform.origin_y]
end

test "a sprite shares its transform" do
  t = Transform2D.new(x: 5.0, y: 3.0)
  s = Sprite.new(Texture.load("red.png"), t)
  s.transform.y += 1.0
  GC.start
  assert_values [4, true], [t.y, s.transform.equal?(t)]
end

test "a cycle is refused and nothing changes" do
  a = Transform2D.new(x: 1)
  b = Transform2D.new(x: 1)
  b.parent = a
  assert_refused("cycle") { a.parent = b }
  assert_refused("cycle") { a.parent = a }
  assert_values [[2, 0]], [b.world_position]
end

test "world values are computed only when asked for and out of date" do
  root = Transform2D.new
  children = Array.new(256) { |i| Transform2D.new(x: i, parent: root) }
  children.each(&:world_position)
  before = System.stats[:transform_updates]
  children.each(&:world_position)
  100.times { root.rotation += 1 }
  assert_values [0], [System.stats[:transform_updates] - before]
  children[7].world_position
  assert_values [2], [System.stats[:transform_updates] - before]
end

test "z adds and parallax multiplies down the hierarchy" do
  layer = Transform2D.new(z: -80, parallax: 0.5)
  tree = Transform2D.new(z: 1, parent: layer)
  assert_values [1, -79, 1, 0.5], [tree.z, tree.world_z, tree.parallax, tree.world_parallax]
end

test "points convert between spaces" do
  t = Transform2D.new(x: 10, y: 5, rotation: 90, scale_x: 2, scale_y: 2)
  assert_values [[10, 7], [1, 0]], [t.to_world(Vec2.new(1, 0)), t.to_local(Vec2.new(10, 7))]
end
