module Helpers
  # Runs the block in the `update` of the next frame.
  def in_update(&block)
    on_update do
      block&.call
      block = nil
    end
    step
  end
end

test "what update starts shows its first frame, and lasts as long as it says" do
  transform = Transform2D.new
  clip = timer = nil
  in_update do
    Tween.to(transform, :x, 6, duration: 0.1)
    timer = Timer.after(0.1) { nil }
    clip = sprite(:sheet).play_animation(frames: 0..3, fps: 60, columns: 4)
  end
  assert_equal [0, 0], [transform.x, clip.frame]
  step 5
  assert_values [5, true, 1], [transform.x, timer.active?, clip.frame]
  step
  assert_values [6, false], [transform.x, timer.active?]
end

test "what takes no time is done in the frame that starts it" do
  transform = Transform2D.new
  rang = false
  in_update do
    Tween.to(transform, :x, 6, duration: 0)
    Timer.after(0) { rang = true }
  end
  assert_equal [6, true], [transform.x, rang]
end

test "a tween that update starts anew in every frame still moves" do
  replaced, cancelled = Array.new(2) { Transform2D.new }
  tween = nil
  on_update do
    Tween.to(replaced, :x, 100, duration: 0.1)
    tween&.cancel
    tween = Tween.to(cancelled, :x, 100, duration: 0.1)
  end
  step 60
  assert_near [100, 100], [replaced.x, cancelled.x], 0.01
end

[30, 60, 144].each do |rate|
  test "chains of timers, tweens and clips do not drift at #{rate} frames a second" do
    counts = Hash.new(0)
    again = lambda do |name, &start|
      start.call(-> { (counts[name] += 1) && again.call(name, &start) })
    end
    transform = Transform2D.new
    image = sprite(:sheet)
    again.call(:timer) { |done| Timer.after(0.11, &done) }
    again.call(:brief) { |done| Timer.after(0.0031, &done) }
    again.call(:tween) { |done| Tween.to(transform, :x, transform.x + 1, duration: 0.11).on_complete(&done) }
    again.call(:clip) do |done|
      image.play_animation(frames: 0..2, fps: 3 / 0.11, columns: 4, loop: false).on_complete(&done)
    end
    again.call(:mixed) { |done| Timer.after(0.05) { Tween.to(transform, :y, 1, duration: 0.06).on_complete(&done) } }
    step 3 * rate, dt: 1.0 / rate
    assert_equal({ timer: 27, brief: 967, tween: 27, clip: 27, mixed: 27 }.sort, counts.sort)
    assert_near 3 / 0.11, transform.x
  end
end

test "a chain of timers of no length makes one link a frame" do
  links = 0
  link = -> { Timer.after(0) { link.call.then { links += 1 } } }
  link.call
  step 5
  assert_equal 5, links
end

test "unscaled timers and tweens go on while game time stands still" do
  Time.scale = 0
  transform = Transform2D.new
  Tween.to(transform, :x, 12, duration: 0.2, unscaled: true)
  Tween.to(transform, :y, 12, duration: 0.2)
  Timer.after(0.1, unscaled: true) { Time.scale = 0.5 }
  step 8
  assert_values [[8, 1], 1, 0.5], [transform.position, Time.unscaled_delta * 60, Time.delta * 60]
  step
  assert_near 0.5, Time.fixed_progress
end

test "a tween repeats, and a yoyo comes back" do
  looped, swung, flashed = Array.new(3) { Transform2D.new }
  completions = 0
  Tween.to(looped, :x, 10, duration: 0.5, repeat: true)
  Tween.to(swung, :x, 10, duration: 0.5, repeat: 2, yoyo: true).on_complete { completions += 1 }
  Tween.to(flashed, :x, 10, duration: 0.5, yoyo: true, ease: Ease.in_quad)
  step 42
  assert_near [4, 6, 3.6], [looped.x, swung.x, flashed.x]
  step 600
  assert_near [4, 10, 0, 1], [looped.x, swung.x, flashed.x, completions]
  assert_refused("for ever") { Tween.to(looped, :y, 1, duration: 0, repeat: true) }
  assert_refused("repeat") { Tween.to(looped, :y, 1, duration: 1, repeat: -1) }
  assert_equal 1, Tween.count
end

test "a flash that interrupts a flash still ends on the value at rest" do
  faded, swung = Array.new(2) { sprite(:red) }
  2.times do
    Tween.from(faded, :alpha, 0, duration: 0.5)
    Tween.to(swung, :alpha, 0, duration: 0.3, yoyo: true)
    step 15
  end
  step 60
  assert_equal [1, 1], [faded.alpha, swung.alpha]
end

test "an ease that overshoots what a setter takes does not end the game" do
  camera = Camera.new(zoom: 4)
  emitter = Emitter.new(Transform2D.new, rate: 100)
  Tween.to(camera, :zoom, 0.25, duration: 1, ease: :out_back)
  Tween.to(emitter, :rate, 0, duration: 1, ease: :out_elastic)
  step 61
  assert_equal [0.25, 0], [camera.zoom, emitter.rate]
end

test "an error from a tween names the line that made it" do
  Tween.to(Camera.new, :zoom, -1, duration: 0.1)
  line = __LINE__ - 1
  error = assert_refused("zoom") { step 10 }
  assert_includes error.backtrace.find { |frame| frame.start_with?("test/") }, "timeline_test.rb:#{line}"
end

test "a colour fades to transparent without going dark" do
  image = sprite(:red)
  Tween.to(image, :color, :transparent, duration: 1)
  step 30
  assert_near [255, 255, 255, 128], image.color, 1
end

test "each ease has a method that gives its name" do
  assert_equal Ease.list, Ease.list.map { |name| Ease.public_send(name) }
end

test "count gives how many are alive" do
  image = sprite(:sheet)
  animator = Animator.new(image, columns: 4).add(:run, frames: 0..3)
  machine = StateMachine.attach(animator) { state :idle }
  assert_equal [1, 1, 1, 1], [Sprite, SpriteAnimation, Animator, StateMachine].map(&:count)
  assert_equal [machine, :idle, 2], [StateMachine.attach(animator), machine.state, image.texture.ref_count]
  assert_equal 1, Font.load("fonts/boxes.ttf").ref_count
end
