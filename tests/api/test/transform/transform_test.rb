test "a new transform is the identity, and takes every keyword" do
  assert_equal [0, 0, 0, 0, 1, 1, 0, 0, 1], Transform2D.new.to_h.values.first(9)
  values = { x: 1, y: 2, z: 3, rotation: 4, scale_x: 5, scale_y: 6, origin_x: 7, origin_y: 8, parallax: 9 }
  t = Transform2D.new(**values)
  values.each { |name, value| assert_equal value, t.send(name) }
  assert_equal t.to_h, Transform2D.from_h(t.to_h).to_h
  assert_equal "Transform2D", t.to_h["_type"]
end

test "numbers read back as they were written" do
  t = Transform2D.new(x: 0.1, rotation: 725.5)
  t.y = 123_456_789.123456789
  assert_equal [0.1, 123_456_789.123456789, 725.5], [t.x, t.y, t.rotation]
end

test "position, scale and origin take a Vec2 or an Array" do
  t = Transform2D.new
  t.position = [1, 2]
  t.origin = Vec2.new(3, 4)
  t.scale = 2
  assert_equal [Vec2.new(1, 2), Vec2.new(3, 4), Vec2.new(2, 2)], [t.position, t.origin, t.scale]
  assert_same t, t.center_origin(5, 7)
  assert_near [2.5, 3.5], t.origin
end

test "a bad value is refused and changes nothing" do
  t = Transform2D.new(x: 1, y: 2)
  assert_refused("Transform2D#x=", "NaN") { t.x = Float::NAN }
  assert_refused("nil") { t.rotation = nil }
  assert_refused("Infinity") { t.position = [5, Float::INFINITY] }
  assert_refused("Transform2D") { t.parent = 3 }
  assert_refused("rotaton", "rotation") { Transform2D.new(rotaton: 1) }
  assert_refused("scale_x:") { Transform2D.new(scale_x: "2") }
  assert_refused("grid") { t.snap_to_grid!(0) }
  assert_refused("Infinity") { Transform2D.lerp_rotation(0, Float::INFINITY, 0.5) }
  assert_near [1, 2], t.position
end

test "a rotated child shears under an uneven parent" do
  child = Transform2D.new(rotation: 45, parent: Transform2D.new(scale_x: 2))
  assert_near [Math.sqrt(2), Math.sqrt(0.5)], child.to_world([1, 0])
  assert_near Vec2.new(2, 1).normalized, child.forward
  assert_near child.forward.rotated(90), child.right
  assert_near [3, 4], child.to_local(child.to_world([3, 4]))
end

test "world values can be set under any parent" do
  parent = Transform2D.new(x: 5, rotation: 30, scale_x: -2, scale_y: 3)
  child = Transform2D.new(parent: parent)
  child.world_position = [1, 2]
  child.world_rotation = 50
  assert_near [1, 2, 50], [child.world_position, child.world_rotation]
  assert_near [-2, 3], child.world_scale

  child.look_at([4, 6])
  assert_near [0.6, 0.8], child.forward
  child.move_forward(5)
  assert_near [4, 6], child.world_position
end

test "reparent keeps the world pose unless told not to" do
  t = Transform2D.new(x: 1, y: 2, z: 3, rotation: 10, scale_x: 4, parallax: 0.5)
  parent = Transform2D.new(x: 9, z: 1, rotation: 70, scale_x: 2, scale_y: 2, parallax: 0.5)
  t.reparent(parent)
  assert_near [1, 2, 10, 4, 1, 3, 0.5],
              [t.world_position, t.world_rotation, t.world_scale, t.world_z, t.world_parallax]
  local = t.position
  t.reparent(nil, keep_world: false)
  assert_equal local, t.world_position
end

test "a flattened parent has no local space" do
  flat = Transform2D.new(scale_x: 0)
  t = Transform2D.new(x: 3)
  assert_refused("scale of zero") { flat.to_local([1, 1]) }
  assert_refused("scale of zero") { t.reparent(flat) }
  assert_nil t.parent
  assert_near [1, 0], flat.forward
end

test "children come in order, and a parent does not keep them" do
  parent = Transform2D.new
  kept = Array.new(3) { |i| Transform2D.new(x: i, parent: parent) }
  200.times { Transform2D.new(x: -1, parent: parent) }
  # Any that is listed must be whole, wherever the collector stands.
  50.times { assert(parent.children.all? { |child| child.parent.equal?(parent) }) }
  GC.start
  assert_equal kept, parent.children.first(3)
  assert_operator parent.children.size, :<=, 4
end

test "a parent that only its child refers to survives" do
  children = Array.new(100) { Transform2D.new }
  3.times { |round| children.each { |child| child.parent = Transform2D.new(x: round) } }
  GC.start
  assert_equal [2], children.map { |child| child.world_position.x }.uniq
end

test "sorting by z recomputes no matrix" do
  child = Transform2D.new(z: 1, parent: Transform2D.new)
  child.world_position
  before = System.stats[:transform_updates]
  child.parent.z = 5
  child.world_position
  assert_equal [6, before], [child.world_z, System.stats[:transform_updates]]
end

test "dup makes a separate transform under the same parent" do
  original = Transform2D.new(x: 1, parent: Transform2D.new)
  copy = original.dup
  copy.x = 2
  assert_equal 1, original.x
  assert_same original.parent, copy.parent
end

test "a subclass that skips super is refused by name" do
  broken = Class.new(Transform2D) { define_method(:initialize) { @name = 1 } }.new
  assert_refused("never initialized", "super") { broken.x }
  assert_refused("already") { Transform2D.new.send(:initialize) }
end

test "nodes hold their children and inherit being inactive" do
  root = Node.new
  child = Core::Node.new
  root.add_child(child)
  root.local_position = [10, 0]
  root.local_rotation = 90
  root.local_scale = [2, 2]
  child.local_position = [1, 0]
  Node.update_world_transforms(root)
  assert_near [10, 2, 90, 2, 2], [child.world_position, child.world_rotation, child.world_scale]
  assert_equal [[child], 1, root], [root.children, root.child_count, child.parent]

  root.active = false
  assert_equal [true, false], [child.active, child.active?]
  assert_refused("cycle") { child.add_child(root) }
  root.remove_child(child)
  assert_equal [0, nil, true], [root.child_count, child.parent, child.active?]
end

test "a copy of a node has its own transform, and no parent or children" do
  node = Node.new.add_child(Node.new)
  root = Node.new.add_child(node)
  node.local_position = [1, 2]
  node.active = nil
  copy = node.dup
  assert_equal [Vec2.new(1, 2), false], [copy.local_position, copy.active?]
  assert_equal [nil, nil, 0], [copy.parent, copy.transform.parent, copy.child_count]
  copy.local_position = [5, 5]
  assert_equal [Vec2.new(1, 2), root, 1], [node.local_position, node.parent, node.child_count]
end

test "each axis of the scale and the origin can be set alone" do
  node = Node.new
  assert_settable node.transform, scale_y: 3, origin_y: 2, rotation: 40
  assert_values [[1, 3], [0, 2], 40], [node.local_scale, node.transform.origin, node.local_rotation]
end
