Dial = Struct.new(:value)

test "a tween moves evenly, lands exactly and completes once" do
  transform = Transform2D.new(x: 0.1)
  completions = 0
  tween = Tween.to(transform, :x, 0.7, duration: 0.1).on_complete { completions += 1 }
  step 3
  assert_near [0.4, 0.5], [transform.x, tween.progress]
  assert_equal "#<Tween of GMR::Transform2D#x at 50%, active>", tween.inspect
  step 3
  assert_equal [0.7, 1, true, false], [transform.x, completions, tween.complete?, tween.active?]
  step
  assert_equal [1, 0], [completions, Tween.count]
end

test "a tween moves points and colours, of the engine's objects and the game's" do
  image = sprite(:red)
  dials = [Dial.new(Vec2.new(0, 0)), Dial.new([0, 0]), Dial.new(:black)]
  dials.zip([[2, 4], Vec2.new(2, 4), "#6400C8"]) do |dial, goal|
    Tween.to(dial, :value, goal, duration: 0.1)
  end
  Tween.to(image.transform, :position, [2, 4], duration: 0.1)
  Tween.to(image.transform, :scale, 3, duration: 0.1)
  Tween.to(image, :color, [55, 255, 155], duration: 0.1)
  Tween.to(image, :alpha, 0, duration: 0.1)
  step 3
  assert_near Vec2.new(1, 2), dials[0].value
  assert_near [[1, 2], [50, 0, 100, 255]], dials.drop(1).map(&:value)
  assert_near [1, 2, 2, 2], image.transform.position.to_a + image.transform.scale.to_a
  assert_near [[155, 255, 205, 255], 0.5], [image.color, image.alpha]
end

test "an Integer lands as an Integer" do
  there = Dial.new(0)
  back = Dial.new((2**53) + 1)
  Tween.to(there, :value, 100, duration: 0)
  Tween.from(back, :value, 0.5, duration: 0)
  step
  assert_equal %w[100 9007199254740993], [there.value.to_s, back.value.to_s]
end

test "to reads its start after the delay, and from sets its start at once" do
  transform = Transform2D.new(y: 8)
  Tween.to(transform, :x, 10, duration: 0.1, delay: 0.05)
  Tween.from(transform, :y, 2, duration: 0.1, delay: 0.05)
  assert_equal 2, transform.y
  step 2
  transform.x = 6
  step 4
  assert_near Vec2.new(8, 5), transform.position
end

test "a tween replaces the running one of that property alone" do
  transform = Transform2D.new
  first = Tween.to(transform, :x, 100, duration: 0).on_complete { raise "replaced" }
  Tween.to(transform, :y, 2, duration: 0)
  Tween.to(transform, "x", 1, duration: 0)
  assert_equal [false, false, 2], [first.active?, first.complete?, Tween.count]
  step
  assert_equal Vec2.new(1, 2), transform.position
end

test "on_update gets the progress and the value, or the value alone" do
  seen = []
  start = -> { Tween.to(Transform2D.new, :x, 8, duration: 1 / 30.0, ease: :in_quad) }
  start.call.on_update { |t, value| seen << [t, value] }
  start.call.on_update { |value| seen << [value] }
  start.call.on_update(&-> { seen << [] })
  step
  assert_near [[0.5, 2], [2], []], seen
end

test "a tween pauses, resumes and cancels" do
  transform = Transform2D.new
  tween = Tween.to(transform, :x, 60, duration: 1).on_complete { raise "cancelled" }.pause
  step 2
  assert_equal [0, true], [transform.x, tween.paused?]
  tween.resume
  step
  Tween.cancel_all
  step
  assert_near 1, transform.x
  refute tween.active?
end

test "a setter of the game's own is called, on an engine object too" do
  written = []
  transform = Transform2D.new
  transform.define_singleton_method(:x=) { |x| written << x }
  Tween.to(transform, :x, 4, duration: 1 / 30.0)
  step 2
  assert_near [2, 4], written
  assert_equal 0, transform.x
end

test "callbacks may cancel and replace any tween" do
  dial = Dial.new(0)
  Tween.to(dial, :value, 1, duration: 0).on_complete do
    Tween.cancel_all
    GC.start
    Tween.to(dial, :value, 2, duration: 0).on_update { Tween.to(dial, :value, 3, duration: 0) }
         .on_complete { raise "replaced" }
  end
  Tween.to(Dial.new(0), :value, 1, duration: 0).on_update { raise "cancelled" }
  step 3
  assert_equal 3, dial.value
end

test "a tween between the largest numbers stays finite" do
  transform = Transform2D.new(x: -1.7e308)
  Tween.to(transform, :x, 1.7e308, duration: 1, ease: :out_elastic)
  step
  assert transform.x.finite?
end

test "a tween that is refused changes nothing" do
  transform = Transform2D.new
  running = Tween.to(transform, :x, 1, duration: 1)
  assert_refused("rotaton", ":rotation") { Tween.to(transform, :rotaton, 1, duration: 1) }
  assert_refused("world_z=") { Tween.to(transform, :world_z, 1, duration: 1) }
  assert_refused("nil") { Tween.to(nil, :x, 1, duration: 1) }
  assert_refused("value", "nil") { Tween.to(Dial.new, :value, 1, duration: 1) }
  assert_refused("number") { Tween.to(transform, :x, :red, duration: 1) }
  assert_refused("finite") { Tween.from(transform, :x, Float::NAN, duration: 1) }
  assert_refused("duration") { Tween.to(transform, :x, 1) }
  assert_refused("duration") { Tween.from(transform, :x, 5, duration: -1) }
  assert_refused("delay") { Tween.to(transform, :x, 1, duration: 1, delay: -1) }
  assert_refused("out_qaud", "out_quad") do
    Tween.to(transform, :x, 1, duration: 1, ease: :out_qaud)
  end
  assert_equal [true, 0, 1], [running.active?, transform.x, Tween.count]
end

test "Ease lists and applies its curves" do
  assert_equal 31, Animation::Ease.list.size
  assert_equal [0, 0.25, 1], ([-1, 0.5, 2].map { |t| Ease.apply(:in_quad, t) })
  assert_refused("lineer", "linear") { Ease.apply(:lineer, 0) }
end

test "a tween whose last step raises does so once" do
  tween = Tween.to(Dial.new(0), :value, 1, duration: 0).on_update { raise "broken" }
  assert_refused("broken") { step }
  step
  refute tween.active?
end

test "a cancelled tween leaves its value where it is" do
  transform = Transform2D.new
  tween = Tween.to(transform, :x, 60, duration: 1)
  step 10
  tween.cancel
  step 10
  assert_values [10, false], [transform.x, tween.active?]
end
