test "a sequence starts at once, waits for seconds, and is then done" do
  log = []
  story = Sequence.start do |s|
    log << :begins
    s.wait(0.5)
    log << Time.frame
  end
  assert_equal [[:begins], true, false, "#<Sequence active>"], [log, story.active?, story.done?, story.inspect]
  step 31
  assert_equal [[:begins, 30], false, true], [log, story.active?, story.done?]
  assert Sequence.start { nil }.done?
  assert Sequence.start(&-> {}).done?
end

test "waits do not drift, even when they are shorter than a frame" do
  ends = [[0.025, 20], [0.004, 125]].map do |seconds, count|
    frames = []
    Sequence.start do |s|
      count.times { s.wait(seconds) }
      frames << Time.frame
    end
    frames
  end
  step 31
  assert_equal [[30], [30]], ends
end

test "a chain of awaited tweens, timers, clips and sequences does not drift" do
  spot = Transform2D.new
  image = sprite("sheet")
  ended = nil
  Sequence.start do |s|
    5.times do |i|
      s.await(Tween.to(spot, :x, i, duration: 0.007))
      s.await(Timer.after(0.023) { nil })
      s.await(image.play_animation(frames: 0..1, fps: 80, columns: 4, loop: false))
      s.await(Sequence.start { |inner| inner.wait(0.021) })
      late = Tween.to(spot, :y, i, duration: 0.024)
      s.wait(0.02).await(late)
    end
    ended = Time.frame
    Tween.to(spot, :x, 64, duration: 1)
  end
  step 33
  assert_equal 30, ended
  assert_near 7, spot.x
end

test "next_frame takes one frame and gives its seconds, wherever the sequence began" do
  log = []
  on_update { Sequence.start { |s| 2.times { log << [s.next_frame, Time.frame] } } if Time.frame == 1 }
  step 4, dt: 0.02
  assert_values [[0.02, 2], [0.02, 3]], log
end

test "a loop of waits for no time, or of Fiber.yield, takes one turn a frame" do
  turns = [0, 0]
  Sequence.start { |s| loop { turns[0] += 1 if s.wait(0) } }
  Sequence.start { loop { turns[1] += 1 unless Fiber.yield } }
  step 3
  assert_equal [3, 3], turns
end

test "wait_until tries at once, and returns the block's result" do
  log = []
  Sequence.start { |s| log << s.wait_until { :now } << s.wait_until { Time.frame if Time.frame >= 3 } }
  assert_equal [:now], log
  step 5
  assert_equal [:now, 3], log
end

test "await waits for all of its things, however they end" do
  spot = Transform2D.new
  tween = Tween.to(spot, :x, 1, duration: 9)
  over = Timer.after(9) { nil }.cancel
  area = Area.new(spot, Circle.new(0, 0, 1))
  log = []
  Sequence.start do |s|
    s.await.await(over, [])
    log << Time.frame
    s.await([Timer.after(0.1) { nil }, tween], over, Timer.after(0.05) { nil })
    log << Time.frame
    s.await(area)
    log << Time.frame
  end
  step 8
  tween.cancel
  step 2
  area.destroy
  step
  assert_equal [0, 9, 11], log
end

test "a voice is awaited until it has played out, or has faded after a stop" do
  sound = Sound.from_samples([0.1] * 800, rate: 8000)
  fire = sound.start(loop: true)
  log = []
  Sequence.start do |s|
    s.await(sound.start)
    log << Time.frame
    s.await(fire.stop(fade: 0.1))
    log << Time.frame
  end
  step 18
  assert_near [7, 14], log, 1
end

test "an animator stands for the clip that it is playing" do
  animator = Animator.new(sprite("sheet"), columns: 4).add(:hit, frames: 0..3, fps: 20, loop: false)
  log = []
  Sequence.start { |s| log << (s.await(animator) && Time.frame) << (s.await(animator.play(:hit)) && Time.frame) }
  step 13
  assert_equal [0, 12], log
end

test "sequences that await each other all go on in one frame" do
  nest = ->(depth) { Sequence.start { |s| depth == 0 ? s.wait(0.05) : s.next_frame && s.await(nest[depth - 1]) } }
  outer = nest[4]
  step 6
  refute outer.done?
  step
  assert outer.done?
end

test "Time.scale slows a sequence unless it is unscaled" do
  Time.scale = 0.5
  log = []
  [false, true].each do |unscaled|
    Sequence.start(unscaled: unscaled) { |s| log << [s.wait(0.1) && Time.frame, s.next_frame * 60] }
  end
  step 14
  assert_values [[6, 1], [12, 0.5]], log
end

test "a sequence can wait inside Ruby's iterators and its own methods" do
  walker = Class.new { define_method(:initialize) { |s| s.next_frame } }
  turns = 0
  story = Sequence.start do |s|
    turn = proc { s.next_frame && turns += 1 }
    %i[each map select reject flat_map each_with_index sort_by min_by sum count group_by find all?].each do |name|
      [1].send(name, &turn)
    end
    1.times(&turn)
    1.upto(1, &turn)
    1.step(1, &turn)
    (1..1).each(&turn)
    { a: 1 }.each(&turn)
    "a".each_char(&turn)
    [1].each_slice(1, &turn)
    [1].map.with_index(&turn)
    [1, 2].inject(&turn)
    1.tap(&turn).then(&turn)
    loop { break if turn.call }
    catch(:out) { throw :out, turn.call }
    walker.new(s)
  end
  step 27
  assert_equal [26, true], [turns, story.done?]
end

test "a wait that cannot be made says why, and the sequence can go on" do
  messages = []
  story = Sequence.start do |s|
    [-> { [2, 1].sort { s.wait(9) } },
     -> { test_camera.use { s.wait(9) } },
     -> { Canvas.new(4, 4).draw_to { s.next_frame } },
     -> { Sequence.start { s.wait(9) } }].each do |attempt|
      attempt.call
    rescue StandardError => e
      messages << e.message
    end
    s.next_frame
  end
  ["written in C", "drawing block", "drawing block", "its own block"].zip(messages) do |words, message|
    assert_includes message, words
  end
  assert_refused("Sequence#wait", "its own block") { story.wait(1) }
  step
  assert story.done?
end

test "bad arguments are refused" do
  assert_refused("block") { Sequence.start }
  assert_refused("unscaled") { Sequence.start(unscale: true) { nil } }
  assert_refused("seconds") { Sequence.start { |s| s.wait(-1) } }
  assert_refused("finite") { Sequence.start { |s| s.wait(Float::NAN) } }
  assert_refused("number") { Sequence.start { |s| s.wait("1") } }
  assert_refused("block") { Sequence.start(&:wait_until) }
  assert_refused("running thing", "nil") { Sequence.start { |s| s.await(nil) } }
  assert_refused("itself") { Sequence.start { |s| s.await(s) } }
  assert_refused("Scene.new") { Sequence.start { |s| s.call(Scene) } }
end
