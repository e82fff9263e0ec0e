SQUARE = [[0, 0], [100, 0], [100, 100], [0, 100]].freeze

test "a mesh is a fan with its texture over its bounds, until it is told otherwise" do
  mesh = Mesh.new(SQUARE, texture: Texture.load("halves.png"))
  assert_equal [4, [0, 1, 2, 0, 2, 3]], [mesh.size, mesh.indices]
  assert_values [[0, 0], [1, 0], [1, 1], [0, 1]], mesh.uvs
  twice = mesh.dup
  twice.uvs = [[0, 0], [2, 0], [2, 1], [0, 1]]
  draw_frame do
    mesh.draw
    twice.draw(Transform2D.new(y: 200))
  end
  [[:red, 20, 50], [:blue, 80, 50], [:blue, 40, 250], [:red, 60, 250]].each { |place| assert_pixel(*place) }
end

test "a mesh blends its colours, takes a tint, and sorts by z" do
  mesh = Mesh.new(SQUARE, colors: %i[black white white black])
  draw_frame do
    mesh.draw(Vec2.new(100, 0), :red, z: 1)
    Graphics.draw_rect(0, 0, 300, 50, :blue)
  end
  assert_pixel [128, 0, 0], 150, 20
end

test "an edit to a mesh shows in the draws that follow it" do
  mesh = Mesh.new(SQUARE, indices: [0, 1, 3])
  draw_frame do
    mesh.draw(0, 0)
    mesh.set_point(1, 300, 0).set_point(-1, [0, 300]).set_uv(0, 0.5, 0.5)
    4.times { |i| mesh.set_color(i, :red) }
    mesh.draw(0, 200)
  end
  [[:white, 10, 10], [:black, 90, 90], [:red, 120, 320]].each { |place| assert_pixel(*place) }
  assert_values [[300, 0], [0.5, 0.5]], [mesh.point(1), mesh.uvs.first]
  assert_settable mesh, points: SQUARE.map { |x, y| Vec2.new(y, x) }, colors: [[1, 2, 3, 4]] * 4, indices: [],
                        texture: Texture.load("red.png")
end

test "a mesh refuses what does not fit, and stays as it was" do
  mesh = Mesh.new(SQUARE)
  assert_refused("3 points") { Mesh.new([[0, 0]]) }
  assert_refused("4 uvs", "got 1") { Mesh.new(SQUARE, uvs: [[0, 0]]) }
  assert_refused("three") { mesh.indices = [0, 1] }
  assert_refused("index 4") { mesh.indices = [0, 1, 4] }
  assert_refused("no point 4") { mesh.set_point(4, 0, 0) }
  assert_refused("NaN") { mesh.points = [[1, 1], [1, 1], [1, 1], [Float::NAN, 1]] }
  assert_values [SQUARE, [0, 1, 2, 0, 2, 3]], [mesh.points, mesh.indices]
end

test "a trail follows its transform, and its tail is as old as its life" do
  comet = Transform2D.new(x: 100, y: 100)
  trail = Trail.new(comet, life: 0.25, width: 20, end_width: 20, color: :red, end_color: :blue)
  on_update { comet.x += 10 }
  on_draw { trail.draw }
  step 30
  assert_pixel [128, 0, 128], 325, 108
  [[245, 100], [405, 100], [325, 112]].each { |x, y| assert_pixel :black, x, y }
  assert_equal comet, trail.transform
  assert_in_delta 16, trail.count, 1
end

test "a trail that stops fades away, and a new stretch is not joined to the old" do
  comet = Transform2D.new(x: 100, y: 100)
  trail = Trail.new(comet, width: 10, end_width: 10, end_color: :white)
  on_update { comet.x += 10 }
  on_draw { trail.draw }
  step 5
  refute trail.stop.emitting?
  step 5
  trail.start
  step 5
  [[:white, 125], [:black, 175], [:white, 225]].each { |color, x| assert_pixel color, x, 100 }
  trail.stop
  step 31
  assert_equal 0, trail.count
end

test "a trail is whole again when its transform moves after a long rest" do
  comet = Transform2D.new(x: 100, y: 100)
  trail = Trail.new(comet, life: 0.1, end_width: 8, end_color: :white)
  on_draw { trail.draw }
  step 20
  comet.x = 200
  step
  assert_pixel :white, 105, 100
  assert_equal 0, trail.clear.count
end

test "a trail pauses and ends with its scene" do
  comet = Transform2D.new
  trails = []
  scene = Scene.new
  scene.define_singleton_method(:init) { trails.push(Trail.new(comet), Trail.new(comet).persist) }
  on_update { comet.x += 1 }
  SceneManager.load(scene)
  SceneManager.push(Scene.new)
  step 3
  assert_equal [1, 4], trails.map(&:count)
  SceneManager.load(Scene.new)
  assert_equal [false, true], trails.map(&:active?)
  assert_equal 0, trails.last.destroy.count
end

test "a trail's settings are checked" do
  trail = Trail.new(Transform2D.new)
  assert_settable trail, life: 2.0, width: 3.0, end_width: 1.0, color: [1, 2, 3, 4], end_color: [4, 3, 2, 1],
                         texture: Texture.load("red.png"), layer: 5
  assert_refused("life") { trail.life = 0 }
  assert_refused("width") { Trail.new(Transform2D.new, width: -1) }
  assert_equal 2, trail.life
end
