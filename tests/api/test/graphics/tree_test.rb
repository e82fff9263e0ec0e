test "attach holds a sprite and the branch that it is on" do
  root = Transform2D.new(x: 100)
  Transform2D.new(y: 50, parent: root).attach(sprite(:red, x: 10))
  GC.start
  assert_silent { draw_frame { root.draw_tree } }
  assert_pixel :red, 115, 55
end

test "parents are drawn first, then branches in order" do
  root = Transform2D.new
  root.attach(sprite(:green, x: 5)).attach(sprite(:blue, x: 10))
  root.attach(Sprite.new(Texture.load("red.png"), root))
  draw_frame { root.draw_tree }
  [[:red, 2, 2], [:green, 7, 2], [:blue, 12, 2]].each { |probe| assert_pixel(*probe) }
end

test "a detached sprite, and a branch that leaves, are neither drawn nor held" do
  root = Transform2D.new
  before = System.stats[:transforms]
  50.times do
    red = sprite(:red)
    Transform2D.new(parent: root).attach(red).attach(red)
    root.detach(red)
    root.attach(blue = sprite(:blue))
    blue.transform.parent = nil
  end
  GC.start
  draw_frame { root.draw_tree }
  assert_equal 0, System.stats[:sprites_drawn]
  assert_operator System.stats[:transforms] - before, :<, 5
end

test "a branch out of view costs nothing for what is on it" do
  root = Transform2D.new
  far = Transform2D.new(x: 5000, parent: root)
  100.times { |i| far.attach(sprite(:red, x: i)) }
  root.attach(sprite(:blue))
  draw_frame { root.draw_tree }
  before = System.stats[:transform_updates]
  root.rotation = 1
  step
  assert_equal 3, System.stats[:transform_updates] - before
end

test "it draws what drawing each sprite would, after any edits" do
  random = Random.new(3)
  camera = test_camera
  root = Transform2D.new
  nodes = [root]
  sprites = Array.new(30) do
    item = sprite(:sheet, parent: nodes[random.rand(nodes.size)])
    nodes << item.transform
    root.attach(item)
    item
  end
  40.times do |round|
    index = random.rand(sprites.size)
    item = sprites[index]
    far = [random.rand(-40.0..40.0), random.rand(-40.0..40.0)]
    [-> { nodes[index].position = far }, -> { nodes[index].rotation = far[0] * 9 },
     -> { nodes[index].scale = far.map { |v| v / 15 } }, -> { item.transform.origin = far },
     -> { nodes[index].parallax = far[0] / 20 }, -> { item.source_rect = [0, 0, far[0].abs * 20, 24] },
     -> { nodes[index + 1].parent = nodes[random.rand(index + 1)] }, -> { camera.target = far },
     -> { Graphics.pixels_per_unit = 1 + far[0].abs },
     -> { item.transform = Transform2D.new(x: far[0]) }][round % 10].call
    counts = [-> { root.draw_tree }, -> { sprites.each(&:draw) }].map do |drawing|
      draw_frame { round.even? ? camera.use { drawing.call } : drawing.call }
      System.stats[:sprites_drawn]
    end
    assert_equal counts[1], counts[0], "round #{round}"
  end
end
