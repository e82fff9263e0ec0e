test "a clip shows its first frame at once, steps at its fps and loops" do
  image = sprite(:sheet)
  clip = image.play_animation(frames: 3...6, fps: 30, columns: 4)
  assert_equal Rect.new(72, 0, 24, 24), image.source_rect
  assert_equal [3, 4, 4, 5, 5, 3], (Array.new(6) { step.then { clip.frame } })
  clip.frame = 5
  assert_equal Rect.new(24, 24, 24, 24), image.source_rect
  assert_equal "#<SpriteAnimation frame 5 at 30.0 fps, playing>", clip.inspect
end

test "the frame size comes from the keywords, the source rect or the columns" do
  shown = lambda do |source, **options|
    image = sprite(:sheet)
    image.source_rect = source if source
    image.play_animation(frames: [3], **options).sprite.source_rect.to_a
  end
  assert_equal [12, 8, 12, 8], shown.call([0, 0, 12, 8], columns: 2)
  assert_equal [10, 8, 10, 8], shown.call([0, 0, 12, 8], columns: 2, frame_width: 10)
  assert_equal [36, 0, 12, 12], shown.call(nil, columns: 8)
  assert_equal [0, 15, 10, 5], shown.call(nil, frame_width: 10, frame_height: 5)
  animator = Animator.new(sprite(:sheet), frame_width: 24).add(:last, frames: 7).play(:last)
  assert_equal Rect.new(72, 24, 24, 24), animator.sprite.source_rect
end

test "a clip that does not loop reports every frame, stays on its last and completes once" do
  log = []
  clip = SpriteAnimation.new(sprite(:sheet), frames: 0..3, fps: 120, loop: false, columns: 4)
  clip.on_frame_change { |frame| log << frame }.on_complete { log << :done }.play
  step 4
  assert_equal [[1, 2, 3, :done], 3, true, false], [log, clip.frame, clip.complete?, clip.playing?]
  assert_equal [0, false], [clip.play.frame, clip.complete?]
end

test "play goes on after pause, starts again after stop, and stops the sprite's other clip" do
  image = sprite(:sheet)
  clip = image.play_animation(frames: 0..7, fps: 60, columns: 4)
  step 2
  assert_equal 2, clip.play.pause.frame
  step 2
  assert_equal [2, 0], [clip.play.frame, clip.stop.play.frame]
  image.play_animation(frames: [7], columns: 4)
  refute clip.playing?
end

test "fps and loop can change while it plays, to any extreme" do
  clip = sprite(:sheet).play_animation(frames: 0..3, fps: 0, columns: 4)
  step 2
  assert_equal 0, clip.frame
  clip.fps = 1e300
  step
  clip.loop = false
  step
  assert_equal [1e300, false, true], [clip.fps, clip.loop?, clip.complete?]
end

test "a sprite keeps its clip, and a clip with a callback keeps itself" do
  log = []
  image = sprite(:sheet)
  image.play_animation(frames: 0..3, fps: 60, columns: 4)
  sprite(:sheet).play_animation(frames: 0, fps: 60, loop: false, columns: 4).on_complete do
    log << 1
  end
  Animator.new(sprite(:sheet), columns: 4).add(:idle, frames: 0, fps: 60)
          .add(:die, frames: 1, fps: 60, loop: false).play(:idle)
          .play(:die, transition: :finish_current).on_complete(:die) { log << 2 }
  GC.start
  step 2
  assert_equal [48, [1, 2]], [image.source_rect.x, log]
end

test "a frame outside the sheet warns once, when it is shown" do
  clip = SpriteAnimation.new(sprite(:sheet), frames: [0, 8], fps: 60, columns: 4)
  assert_equal("", capture_output { clip.play })
  assert_equal [true], (capture_output { step 4 }.lines.map { |line| line.include?("frame 8") })
end

test "wrong options of a clip are refused" do
  make = ->(**options) { SpriteAnimation.new(sprite(:sheet), frames: 0..3, columns: 4, **options) }
  assert_refused("empty") { make.call(frames: []) }
  assert_refused("frame", "-1") { make.call(frames: [-1]) }
  assert_refused("limit") { make.call(frames: 0..1_000_000_000) }
  assert_refused("nil") { make.call(frames: (1..)) }
  assert_refused("Range", "Array") { make.call(frames: "0123") }
  assert_refused("columns") { make.call(columns: 0) }
  assert_refused("frame_width") { make.call(frame_width: -1) }
  assert_refused("fps") { make.call(fps: -1) }
  assert_refused("colums", "columns") { make.call(colums: 4) }
  assert_refused("9") { make.call.frame = 9 }
  assert_refused("Sprite") { SpriteAnimation.new(nil, frames: [0]) }
end

test "an animator plays by name, and playing what plays does nothing" do
  animator = Animator.new(sprite(:sheet), columns: 4)
  animator.add(:run, frames: 0..3, fps: 60).add(:hit, frames: 4..5, fps: 60, loop: false)
  animator.on_complete(:hit) { animator.play(:run) }.play(:run)
  step 2
  assert_equal 2, animator.play(:run)[:run].frame
  animator.play(:hit)
  step 2
  assert_equal "#<Animator [:run, :hit], playing :run>", animator.inspect
  assert_equal [nil, false], [animator.stop.current, animator.playing?]
  assert_equal [nil, false], [animator[:rnu], animator.can_play?(:rnu)]
  assert_refused("rnu", "run") { animator.play(:rnu) }
  assert_refused("finish", "finish_current") { animator.play(:run, transition: :finish_curent) }
end

test "finish_current waits for the end of a clip, or of its round" do
  animator = Animator.new(sprite(:sheet), columns: 4)
  animator.add(:run, frames: 0..1, fps: 60).add(:hit, frames: 4..5, fps: 60, loop: false)
  animator.play(:run, transition: :finish_current).play(:hit, transition: :finish_current)
  assert_equal %i[run hit], (Array.new(2) { step.then { animator.current } })
  animator.play(:run, transition: :finish_current)
  assert_equal %i[hit run], (Array.new(2) { step.then { animator.current } })
  animator.play(:hit, transition: :finish_current).stop.play(:run)
  step 2
  assert_equal :run, animator.current
end

test "every transition is allowed until the first allow_transition" do
  animator = Animator.new(sprite(:sheet), columns: 4)
  %i[idle run jump die].each { |name| animator.add(name, frames: 0..1) }
  allowed = -> { animator.names.select { |name| animator.can_play?(name) } }
  animator.play(:idle).allow_from_any(:die)
  assert_equal %i[idle run jump die], allowed.call
  animator.allow_transition(:idle, :run)
  assert_equal %i[idle run die], allowed.call
  assert_equal %i[idle run], [animator.play(:jump).current, animator.play(:run).current]
  assert_equal %i[run die], allowed.call
end

test "adding a clip again changes it in place" do
  animator = Animator.new(sprite(:sheet), columns: 4).add(:run, frames: 0..3, fps: 60).play(:run)
  clip = animator[:run]
  step 3
  animator.add(:run, frames: 4..5, fps: 5)
  assert_same clip, animator[:run]
  assert_equal [true, 5, 5], [clip.playing?, clip.frame, clip.fps]
end

test "a persisted animator plays on after its scene" do
  image = sprite(:sheet)
  animator = nil
  scene = Scene.new
  scene.define_singleton_method(:init) { animator = Animator.new(image, columns: 4).add(:run, frames: 0..3).play(:run) }
  SceneManager.load(scene)
  animator.persist
  SceneManager.pop
  assert_predicate animator, :playing?
end
