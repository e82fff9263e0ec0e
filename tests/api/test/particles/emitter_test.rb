at = ->(x, y, **more) { Transform2D.new(x: x, y: y, **more) }

test "a rate makes that many a second, for its duration, and they die of age" do
  emitter = Emitter.new(at.call(0, 0), rate: 100, life: 1, duration: 0.5)
  step 3, dt: 0.05
  assert_equal 15, emitter.count
  step 10, dt: 0.05
  assert_equal [50, false, true], [emitter.count, emitter.emitting?, emitter.active?]
  step 17, dt: 0.05
  refute emitter.active?
  emitter.start
  step dt: 0.05
  assert_equal 5, emitter.count
  emitter.stop
  step dt: 0.05
  assert_equal 5, emitter.count
end

test "bursts are at once, anywhere, and stay within the limit" do
  emitter = Emitter.new(at.call(10, 10), burst: 2, limit: 5, color: [0, 255, 0])
  emitter.burst(2_000_000_000, at: [50, 50])
  assert_equal 5, emitter.count
  draw_frame { emitter.draw }
  assert_pixel :green, 10, 10
  assert_pixel :green, 51, 51
  assert_pixel :black, 52, 52
  assert_equal 0, emitter.clear.count
end

test "speed, gravity and drag give the same path at any frame rate" do
  [[10, 0.05], [40, 0.0125]].each do |frames, dt|
    emitter = Emitter.new(at.call(100, 100, rotation: 90), burst: 1, angle: -90, speed: 400,
                                                           gravity: [0, 800], drag: 2, size: 2)
    on_draw { emitter.draw }
    step frames, dt: dt
    # 200 * (1 - 1/e) across, and 200 / e down.
    assert_pixel :white, 226, 173
  end
end

test "size, colour and alpha change over life" do
  emitter = Emitter.new(at.call(100, 100), burst: 1, life: 0.2, size: [0, 80],
                                           color: %i[red blue], alpha: [1, 1, 0])
  on_draw { emitter.draw }
  step 2, dt: 0.05
  assert_pixel [128, 0, 128], 119, 100
  assert_pixel :black, 120, 100
  step dt: 0.05
  assert_pixel [32, 0, 96], 129, 100
end

test "particles stay in the world, unless they are local" do
  mover = at.call(0, 0)
  loose = Emitter.new(mover, burst: 1, texture: Texture.load("red.png"))
  tied = Emitter.new(mover, burst: 1, local: true, color: :blue, size: 1)
  mover.x = 5
  GC.start
  draw_frame { test_camera.use { [loose, tied].each(&:draw) } }
  assert_pixel :red, 411, 311
  assert_pixel :black, 413, 300
  assert_pixel :blue, 520, 300
end

test "a fast emitter leaves an even trail" do
  mover = at.call(0, 50)
  trail = Emitter.new(mover, rate: 600)
  step
  mover.x = 100
  draw_frame { trail.draw }
  (10..100).step(10) { |x| assert_pixel :white, x, 50 }
  assert_pixel :black, 55, 50
end

test "an emitter has a blend and a place in the order" do
  glow = Emitter.new(at.call(5, 5, z: 1), burst: 2, color: [100, 0, 0], blend: :add)
  draw_frame do
    glow.draw
    Graphics.draw_rect(0, 0, 10, 10, :blue)
  end
  assert_pixel [200, 0, 255], 5, 5
end

test "a seed repeats, and the game's random numbers are left alone" do
  srand(3)
  expected = rand
  srand(3)
  pictures = [1, 1, 2].map do |seed|
    cloud = Emitter.new(at.call(20, 20), burst: 30, radius: 0..20, size: 4..9, seed: seed)
    draw_frame { cloud.draw }
    (0..9).map { |i| pixel(i * 4, 20) }
  end
  assert_equal pictures[0], pictures[1]
  assert pictures[0] != pictures[2]
  assert_equal expected, rand
end

test "an emitter pauses with its scene, and ends with it or its owner" do
  rain = nil
  scene = Class.new(Scene) { define_method(:init) { rain = Emitter.new(at.call(0, 0), rate: 60) } }
  SceneManager.load(scene.new)
  step 2
  SceneManager.push(Scene.new)
  step 2
  assert_equal 2, rain.count
  SceneManager.load(Scene.new)
  refute rain.active?

  rain.start
  step
  assert_equal 1, rain.count
  GMR.destroy(self)
  refute rain.active?
end

test "an emitter that nothing refers to is freed" do
  GC.start
  before = System.stats[:transforms]
  5.times { Emitter.new(at.call(0, 0), rate: 60) }
  step
  GC.start
  assert_equal before, System.stats[:transforms]
end

test "settings read back, and a bad one changes nothing" do
  emitter = Emitter.new(at.call(0, 0), life: 1..2, size: [1..2, 0], color: %i[red blue])
  assert_equal [1..2, [1..2, 0]], [emitter.life, emitter.size]
  assert_equal [[255, 0, 0, 255], [0, 0, 255, 255]], emitter.color
  assert_refused("life") { emitter.life = 0 }
  assert_refused("number") { emitter.life = (1..) }
  assert_refused("rate") { emitter.rate = -1 }
  assert_refused("limit") { emitter.speed = 1e300 }
  assert_refused("alpha") { emitter.alpha = 255 }
  assert_refused("1 to 8") { emitter.color = [] }
  assert_refused("count") { emitter.burst(-1) }
  assert_refused("gravity") { Emitter.new(at.call(0, 0), gravty: [0, 1]) }
  assert_equal 1..2, emitter.life
end

test "spin turns a particle as it lives" do
  emitter = Emitter.new(Transform2D.new(x: 100, y: 100), texture: Texture.load("halves.png"), burst: 1,
                                                         speed: 0, life: 9, spin: 360)
  draw_frame { emitter.draw }
  assert_pixel :red, 94, 100
  step 29
  assert_pixel :blue, 94, 100
end

test "every setting is an accessor too" do
  assert_settable Emitter.new(at.call(0, 0)),
                  transform: at.call(1, 1), rate: 3, duration: 2, limit: 7, speed: 1.0..2.0, angle: 45, radius: 5,
                  area: Rect.new(0, 0, 2, 2), gravity: Vec2.new(0, 9), drag: 0.5, local: true, size: [1, 2],
                  texture: Texture.load("sheet.png"), source_rect: Rect.new(0, 0, 8, 8), alpha: 0.5,
                  rotation: 30, spin: 90, align: true, blend: :add, layer: 3
end

test "a persisted emitter outlives its scene, and a destroyed one stops" do
  scene = Scene.new
  kept = dropped = nil
  scene.define_singleton_method(:init) { kept, dropped = Array.new(2) { Emitter.new(at.call(0, 0), rate: 60) } }
  SceneManager.load(scene)
  kept.persist
  SceneManager.pop
  step 5
  assert_equal [5, 0], [kept.count, dropped.count]
  kept.destroy
  step 5
  assert_operator kept.count, :<=, 5
end

test "one that is stopped, moved and started leaves no streak" do
  smoke = Emitter.new(at.call(100, 100), rate: 6000, size: 10)
  on_draw { smoke.draw }
  step 2
  smoke.stop.transform.x = 700
  smoke.start
  step 2
  assert_pixel :black, 400, 100
  assert_pixel :white, 700, 100
end
