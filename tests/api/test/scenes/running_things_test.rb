# Has one running thing of each kind, and notes which of them act.
class Busybody
  KINDS = %i[callback clip machine timer tween].freeze

  attr_accessor :value
  attr_reader :things

  def initialize(acts)
    @value = 0
    @things = [
      Timer.every(0.01) { acts << :timer },
      Tween.to(self, :value, 1, duration: 100).on_update { acts << :tween },
      Input.on(:busy, when: :held) { acts << :callback },
      Sprite.new(Texture.load("sheet.png"), Transform2D.new)
            .play_animation(frames: 0..3, fps: 60, columns: 4).on_frame_change { acts << :clip },
      state_machine do
        state(:busy) { busy.hold(:busy).exit { acts << :machine } }
      end
    ]
  end

  # Holds the action down, and returns the log with a lambda that says what acts in one frame.
  def self.watch(test)
    Input.map(:busy, :b)
    test.hold(:b)
    acts = []
    [acts, -> { acts.clear && test.step.then { acts.uniq.sort } }]
  end
end

class MakerScene < Scene
  def initialize(hook, &make)
    super()
    @hook = hook
    @make = make
    act(:initialize)
  end

  def act(hook)
    @make.call if hook == @hook
  end

  %i[init update draw unload].each { |hook| define_method(hook) { |*| act(hook) } }
end

test "running things are held without a reference, until GMR.destroy ends their owner's" do
  acts, acting = Busybody.watch(self)
  Busybody.new(acts)
  GC.start
  assert_equal Busybody::KINDS, acting.call
  ObjectSpace.each_object(Busybody) { |owner| GMR.destroy(owner) }
  assert_equal [], acting.call
end

test "GMR.destroy leaves the things of other owners" do
  acts, acting = Busybody.watch(self)
  Busybody.new(acts)
  GMR.destroy(Busybody.new([]))
  assert_equal Busybody::KINDS, acting.call
end

test "a scene's things pause under another scene and end when it unloads" do
  acts, acting = Busybody.watch(self)
  made = 0
  scene = MakerScene.new(:init) { Busybody.new(acts) if (made += 1) == 1 }
  SceneManager.load(scene)
  assert_equal Busybody::KINDS, acting.call
  SceneManager.push(Scene.new)
  assert_equal [], acting.call
  SceneManager.pop
  assert_equal Busybody::KINDS, acting.call
  SceneManager.load(Scene.new).load(scene)
  assert_equal [], acting.call
end

test "things from a scene's initialize wait for it to be loaded, each time" do
  acts, acting = Busybody.watch(self)
  scene = MakerScene.new(:initialize) { Busybody.new(acts) }
  2.times do
    assert_equal [], acting.call
    SceneManager.load(scene)
    assert_equal Busybody::KINDS, acting.call
    SceneManager.load(Scene.new)
  end
end

test "a dropped scene takes its waiting things with it" do
  Input.map(:busy, :b)
  before = System.stats[:transforms]
  10.times { SceneManager.load(MakerScene.new(:initialize) { Busybody.new([]) }) }
  SceneManager.load(Scene.new)
  step
  GC.start
  assert System.stats[:transforms] - before <= 1
  assert_equal 0, Tween.count
end

test "the game's things run under every scene" do
  acts, acting = Busybody.watch(self)
  Busybody.new(acts)
  SceneManager.load(Scene.new).push(Scene.new).load(Scene.new)
  assert_equal Busybody::KINDS, acting.call
end

test "persist and GMR.persist hand things to the game" do
  acts, acting = Busybody.watch(self)
  ways = [->(owner) { GMR.persist(owner) },
          ->(owner) { owner.things.each { |thing| assert_same thing, thing.persist } }]
  ways.each do |persist|
    owner = nil
    SceneManager.load(MakerScene.new(:init) { persist.call(owner = Busybody.new(acts)) })
    SceneManager.load(Scene.new)
    assert_equal Busybody::KINDS, acting.call
    GMR.destroy(owner)
    assert_equal [], acting.call
  end
end

test "what a scene's callback makes belongs to that scene" do
  acts, acting = Busybody.watch(self)
  SceneManager.load(MakerScene.new(:init) { Timer.after(0) { Busybody.new(acts) } })
  step
  assert_equal Busybody::KINDS, acting.call
  SceneManager.pop
  assert_equal [], acting.call
end

test "what a scene makes in or after its unload never runs" do
  acts, acting = Busybody.watch(self)
  SceneManager.load(MakerScene.new(:unload) { Busybody.new(acts) })
  made = 0
  leaving = MakerScene.new(:update) { SceneManager.pop && Busybody.new(acts) if (made += 1) == 1 }
  SceneManager.load(leaving)
  assert_equal [], acting.call
  SceneManager.load(leaving)
  assert_equal [], acting.call
end

test "a clip belongs to the scene that made it, whoever plays it" do
  clip = nil
  image = sprite(:sheet)
  make = -> { clip = SpriteAnimation.new(image, frames: 0..7, fps: 60, columns: 4) }
  SceneManager.load(MakerScene.new(:init, &make))
  clip.play
  step
  SceneManager.push(Scene.new)
  step 3
  assert_equal 1, clip.frame
  SceneManager.load(Scene.new)
  refute clip.playing?
  SceneManager.load(MakerScene.new(:init) { clip.play })
  step 2
  assert_equal 2, clip.frame
end

test "an animator from initialize waits with its scene, and another scene can take it over" do
  animator = nil
  image = sprite(:sheet)
  scene = MakerScene.new(:initialize) { animator = Animator.new(image, columns: 4) }
  SceneManager.load(scene)
  animator.add(:run, frames: 0..7, fps: 60).play(:run)
  SceneManager.load(Scene.new)
  step 2
  SceneManager.load(scene)
  step
  assert_equal 1, animator[:run].frame
  SceneManager.load(MakerScene.new(:init) { animator.play(:run) })
  step 3
  assert_equal 3, animator[:run].frame
end

test "an animator that GMR.persist handed over stays the game's for its next clip" do
  animator = nil
  image = sprite(:sheet)
  SceneManager.load(MakerScene.new(:init) do
    animator = Animator.new(image, columns: 4).add(:idle, frames: 0).add(:run, frames: 1..2)
    animator.play(:idle)
    GMR.persist(self)
    animator.play(:run)
  end)
  SceneManager.load(Scene.new)
  assert animator.playing?
end
