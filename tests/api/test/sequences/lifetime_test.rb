module Cutscene
  # Runs a block as its `init`.
  class Stage < Scene
    def initialize(&setup)
      super()
      @setup = setup
    end

    def init
      @setup&.call
    end
  end

  class Actor
    def act(log)
      Sequence.start do |s|
        s.wait(0.1)
        log << :acted
      rescue Exception # rubocop:disable Lint/RescueException
        log << :rescued
      ensure
        log << :ensured
      end
    end

    def trip(story)
      story.next_frame
      raise "tripped"
    end
  end
end

test "cancel, GMR.destroy and an unload each end a sequence, and run only its ensure clauses" do
  log = []
  actor = Cutscene::Actor.new
  assert actor.act(log).cancel.cancel.done?
  actor.act(log)
  GMR.destroy(actor)
  SceneManager.load(Cutscene::Stage.new { actor.act(log) }).pop
  step 8
  assert_equal %i[ensured ensured ensured], log
end

test "a sequence that is cancelled while it runs stops at its next wait" do
  log = []
  Sequence.start do |s|
    Sequence.start { s.cancel }
    log << s.done?
    s.call(Scene.new)
    log << :never
  ensure
    log << :ensured
    s.wait_until { log << :never }
  end
  step
  assert_equal [[true, :ensured], []], [log, SceneManager.stack]
end

test "one sequence can cancel another that is due in the same frame" do
  log = []
  other = nil
  Sequence.start { |s| s.wait(0.1) && other.cancel }
  other = Cutscene::Actor.new.act(log)
  step 7
  assert_equal [:ensured], log
end

test "a sequence pauses with its scene, and what it starts belongs there" do
  log = []
  SceneManager.load(Cutscene::Stage.new do
    Sequence.start { |s| s.wait(0.1) && Timer.every(0.05) { log << Time.frame } }
  end)
  step 3
  SceneManager.push(Scene.new)
  step 10
  SceneManager.pop
  step 6
  SceneManager.pop
  step 6
  assert_equal [19], log
end

test "a sequence that persists outlives its scene, with what it starts from then on" do
  spot = Transform2D.new
  story = nil
  SceneManager.load(Cutscene::Stage.new do
    story = Sequence.start do |s|
      s.next_frame
      s.persist
      SceneManager.load(Scene.new)
      s.await(Tween.to(spot, :x, 5, duration: 0.05))
    end
  end)
  step 4
  assert_equal [5, true], [spot.x, story.done?]
end

test "an error ends its sequence alone, and has that sequence's backtrace" do
  story = Sequence.start { |s| Cutscene::Actor.new.trip(s) }
  other = Sequence.start(&:next_frame)
  error = assert_raises(RuntimeError) { step }
  own = error.backtrace.grep(/lifetime_test/)
  assert_match(/in trip/, own[0])
  assert_equal 2, own.size
  step
  assert story.done? && other.done?
end

test "an error in an ensure clause reaches cancel, and does not stop an unload halfway" do
  doomed = lambda do
    Sequence.start do |s|
      s.wait(9)
    ensure
      raise "in ensure"
    end
  end
  assert_refused("in ensure") { doomed.call.cancel }
  timer = nil
  SceneManager.load(Cutscene::Stage.new { doomed.call && timer = Timer.after(9) { nil } }).pop
  refute timer.active?
  assert_refused("in ensure") { step }
  step
end

test "call returns what pop was given, and the next call is drawn in the same frame" do
  log = []
  ask = ->(answer) { Cutscene::Stage.new { Sequence.start { |s| s.wait(0.05) && SceneManager.pop(answer) } } }
  SceneManager.load(Cutscene::Stage.new do
    Sequence.start { |s| log << s.call(ask[:yes]) << s.call(ask[{ gold: 3 }]) << Time.frame }
  end)
  depths = []
  on_draw { depths << SceneManager.stack.size }
  step 6
  assert_equal [[:yes, { gold: 3 }, 6], [2, 2, 2, 2, 2, 1]], [log, depths]
end

test "call waits for its own scene, and gives nil if that leaves another way" do
  log = []
  menu = Scene.new
  Sequence.start { |s| 3.times { log << s.call(menu, transition: :fade) } }
  SceneManager.push(Scene.new).pop(:other)
  step
  assert_equal [[], true], [log, SceneManager.transitioning?]
  SceneManager.pop(false)
  step
  SceneManager.load(Scene.new)
  step
  assert_equal [false, nil], log
  Sequence.start { |s| log << s.call(Cutscene::Stage.new { SceneManager.pop(:at_once) }) }
  assert_equal :at_once, log.last
end

test "call from a scene's initialize waits for that scene to load" do
  menu = Scene.new
  town = Class.new(Scene) { define_method(:initialize) { Sequence.start { |s| s.call(menu) } } }.new
  step
  SceneManager.load(town)
  step
  assert_equal [town, menu], SceneManager.stack
end

test "a call whose scene cannot open does not wait for ever" do
  assert_refused("broken") { Sequence.start { |s| s.call(Cutscene::Stage.new { raise "broken" }) } }
  stories = []
  assert_refused("broken") do
    SceneManager.load(Cutscene::Stage.new do
      stories << Sequence.start { |s| s.call(Cutscene::Stage.new { raise "broken" }) }
      stories << Sequence.start { |s| s.call(Scene.new) }
    end)
  end
  step
  assert_equal [true, true], stories.map(&:done?)
end
