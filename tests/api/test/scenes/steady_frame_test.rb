module Steady
  # Has one running thing of each kind. Its own code makes no object once it is set up.
  class Busy < Scene
    input_context(:steady) { |i| i.walk :w }
    attr_accessor :level
    attr_reader :calls

    def init
      @calls = @level = 0
      image = Sprite.new(Texture.load("sheet.png"), Transform2D.new)
      @animator = Animator.new(image, columns: 4).add(:idle, frames: 0..3, fps: 60)
      @animator[:idle].on_frame_change { @calls += 1 }
      Timer.every(0.01) { @calls += 1 }
      Input.on(:walk, when: :held) { @calls += 1 }
      Tween.to(image.transform, :position, [9, 9], duration: 99)
      Tween.to(self, :level, 1, duration: 99).on_update { @calls += 1 }
      state_machine do
        state :idle do
          animate :idle
          walk.hold :idle, if: -> { @calls < 0 }
          on :poke, :idle, if: ->(owner) { owner.calls < 0 }
        end
      end
    end

    def update(_dt)
      state_machine.trigger(:poke)
      @animator.play(:idle)
    end

    def draw
      @animator.sprite.draw
    end
  end

  class Glass < Busy
    transparent
  end

  # How many more Ruby objects 21 frames make than one does, which leaves out the test kit's own.
  # The first rounds let the JIT settle, and make the Procs that it uses again.
  def self.objects_made(test)
    test.step 2
    GC.disable
    *, one, many = [2, 2, 2, 1, 21].map do |frames|
      before = live_objects
      test.step frames
      live_objects - before
    end
    many - one
  ensure
    GC.enable
  end

  def self.live_objects
    counts = ObjectSpace.count_objects
    counts[:TOTAL] - counts[:FREE]
  end
end

test "a steady frame makes no Ruby object, whatever scenes and overlays run" do
  hold(:w)
  assert_equal 0, Steady.objects_made(self)
  play = Steady::Busy.new
  play.define_singleton_method(:pause) { SceneManager.add_overlay(Steady::Busy.new, update: true) }
  SceneManager.load(play)
  assert_equal 0, Steady.objects_made(self)
  hud = SceneManager.add_overlay(Steady::Busy.new, update: true)
  SceneManager.push(Steady::Glass.new)
  assert_equal 0, Steady.objects_made(self)
  assert play.calls > 60 && hud.calls > 60
end

test "a game that drives the scenes itself makes no Ruby object either" do
  SceneManager.load(Steady::Busy.new)
  on_update { |dt| SceneManager.update(dt) }
  on_draw { SceneManager.draw }
  assert_equal 0, Steady.objects_made(self)
end
