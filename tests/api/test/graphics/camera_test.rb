test "a camera follows the window until it is told otherwise" do
  camera = Camera.new
  assert_near [800, 600, 400, 300, 80, 10, 7.5],
              [camera.viewport_size, camera.offset, camera.pixels_per_unit, camera.view_size]
  Window.set_virtual_resolution(320, 180)
  assert_near [160, 90, 24], [camera.offset, camera.pixels_per_unit]
  camera.offset = [0, 0]
  camera.pixels_per_unit = 10
  camera.zoom = 2
  assert_near [18, 20, 16, 9], [camera.view_height, camera.effective_scale, camera.visible_width, camera.visible_height]
  assert_near [0, 0, 16, 9], camera.visible_bounds
  assert_refused("zoom") { camera.zoom = 0 }
end

test "screen and world points agree with what is drawn" do
  camera = Camera.new(target: [5, 5], zoom: 1.5, rotation: 30, view_size: [0, 20])
  spot = camera.world_to_screen([7, 6])
  draw_frame { camera.use { Graphics.draw_circle(7, 6, 0.1, :red) } }
  assert_pixel :red, spot.x, spot.y
  assert_near [7, 6], camera.screen_to_world(spot)
  assert_same camera, Camera.current
end

test "blocks nest, and end even if they raise" do
  outer = test_camera
  inner = Camera.new(target: [10, 0], view_height: 25)
  draw_frame do
    outer.use do
      assert_raises(RuntimeError) { inner.use { raise "oops" } }
      Graphics.draw_rect(0, 0, 1, 1, :red)
    end
    inner.begin
    Graphics.draw_rect(0, 0, 1, 1, :green)
    inner.end
    Graphics.draw_rect(0, 0, 10, 10, :blue)
    outer.begin
  end
  [[:red, 410, 310], [:green, 170, 310], [:blue, 5, 5]].each { |probe| assert_pixel(*probe) }
  assert_refused("no camera") { outer.end }
end

test "a camera that changed starts a new pass" do
  camera = test_camera
  draw_frame do
    camera.use { Graphics.draw_rect(0, 0, 1, 1, :red, z: 5) }
    camera.zoom = 2
    camera.use { Graphics.draw_rect(0, 0, 1, 1, :green) }
  end
  assert_pixel :green, 410, 310
end

test "it follows transforms and whatever has a place" do
  child = Transform2D.new(x: 1, parent: Transform2D.new(x: 2, y: 4))
  subjects = [child, Sprite.new(Texture.load("red.png"), child), Vec2.new(3, 4),
              Struct.new(:position).new([3, 4])]
  cameras = subjects.map { |subject| Camera.new.follow(subject) }
  step
  cameras.each { |camera| assert_near [3, 4], camera.target }
  assert_near [3, 4], Camera.new(follow: child).target
  assert_same child, cameras[0].follow

  cameras[0].follow = nil
  child.x = 5
  step
  assert_equal [3, 7], cameras.first(2).map { |camera| camera.target.x }
  assert_refused("follows") { Camera.new.follow("nothing") }
end

test "smoothing is the same at any frame rate" do
  left = [[2, 1.0 / 30], [8, 1.0 / 120]].map do |frames, dt|
    camera = Camera.new.follow(Vec2.new(16, 0), smoothing: 0.5)
    step frames, dt: dt
    16 - camera.target.x
  end
  assert_near [1, 1], left
end

test "a deadzone gives slack, and bounds hold the view" do
  t = Transform2D.new(x: 0.9, y: 5)
  camera = Camera.new(view_height: 6).follow(t, deadzone: Rect.new(0, 0, 2, 2))
  step
  assert_near [0, 4], camera.target
  camera.bounds = Rect.new(0, 0, 100, 4)
  assert_near [0, -1, 8, 6], camera.visible_bounds
end

test "a shake moves the view but not the target, and ends" do
  camera = test_camera.shake(strength: 1, duration: 0.1)
  step 2
  assert_includes 1..24, camera.world_to_screen([0, 0]).distance_to([400, 300])
  assert_equal Vec2.new, camera.target
  step 5
  assert_equal Vec2.new(400, 300), camera.world_to_screen([0, 0])
end

test "pixel_snap keeps the world on whole pixels" do
  camera = Camera.new(view_height: 600, target: [0.4, 0], pixel_snap: true)
  draw_frame { camera.use { Graphics.draw_rect(0.7, 0, 5, 5, :red) } }
  assert_equal [0, 255], [400, 401].map { |x| pixel(x, 302)[0] }
end

test "with pixel_snap, what has parallax never steps backwards" do
  camera = Camera.new(view_height: 600, pixel_snap: true)
  hills = Transform2D.new(x: 0.4, parallax: 0.3)
  on_draw { camera.use { Graphics.draw_rect(hills, 20, 5, :red) } }
  edges = Array.new(30) do |i|
    camera.target = [i * 0.23, 0]
    step
    (390..410).find { |x| pixel(x, 302)[0] == 255 }
  end
  assert_equal edges.sort.reverse, edges
  assert_equal [400, 399, 398], edges.uniq
end

test "a subject whose transform is nil is followed by its x and y" do
  assert_near [1, 2], Camera.new(follow: Struct.new(:transform, :x, :y).new(nil, 1, 2)).target
end

test "a camera's settings can be changed" do
  assert_settable test_camera, zoom: 2, rotation: 10, view_height: 9, viewport_size: Vec2.new(400, 200),
                               view_size: Vec2.new(20, 10), bounds: Rect.new(0, 0, 99, 99), pixel_snap: true
end

[[160, 90], [161, 91]].each do |width, height|
  test "with pixel_snap a followed sprite stands still in a view of #{width} by #{height}" do
    Window.set_size(width, height).set_virtual_resolution(width, height)
    hero = sprite(:red)
    hero.source_rect = Rect.new(0, 0, 15, 15)
    hero.center_origin
    camera = Camera.new(view_height: height / 24.0, follow: hero, pixel_snap: true)
    on_update { |dt| hero.transform.x += 1.7 * dt }
    on_draw { camera.use { hero.draw } }
    edges = Array.new(16) { step || (60..80).find { |x| pixel(x, 45).first > 0 } }
    assert_equal 1, edges.uniq.size
  end
end

test "a dropped camera stops asking for its subject at a frame that no collection changes" do
  subject = Struct.new(:asked) { define_method(:position) { (self.asked += 1) && [0, 0] } }
  subjects = Array.new(2) { subject.new(0) }
  Camera.new.follow(subjects[0])
  GC.start
  Camera.new.follow(subjects[1])
  step 100
  assert_equal [61, 61], subjects.map(&:asked)
end

test "a camera that was not used for long is at its subject when it next is" do
  subject = Struct.new(:x, :y).new(0, 0)
  camera = Camera.new(follow: subject)
  step 100
  subject.x = 7
  step
  assert_equal 7, camera.target.x
end

test "a Fiber may yield inside a camera block, and finish it in a later frame" do
  fiber = Fiber.new { test_camera.use { Fiber.yield } || :finished }
  results = []
  2.times { draw_frame { results << fiber.resume } }
  assert_equal [nil, :finished], results
end
