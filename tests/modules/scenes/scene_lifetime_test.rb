require_relative "../../support/cli_case"

class SceneLifetimeTest < CliTest
  TALKING_SCENES = <<~RUBY.freeze
    class Named < Scene
      def initialize(name) = @name = name
      def on_resize(w, h) = puts("\#{@name} is \#{w} x \#{h}")
      def unload
        puts "unload \#{@name}"
        SceneManager.push(Named.new("late"))
      end
    end
    SceneManager.load(Named.new("play")).push(Named.new("menu")).add_overlay(Named.new("hud"))
  RUBY

  def test_quitting_unloads_every_scene_and_starts_no_other
    result = assert_ran(play("#{TALKING_SCENES}def update(_dt) = System.quit", frames: 5))
    assert_equal ["unload menu", "unload play", "unload hud"], result.lines
  end

  def test_the_top_scene_hears_of_a_resize
    script("#{TALKING_SCENES}def update(_dt) = Window.set_size(320, 200)")
    result = assert_ran(play(frames: 3))
    assert_equal ["menu is 320 x 200"], result.lines
  end

  # Half of the enemies are only dropped. The others listen for input, and so have to be destroyed.
  def test_a_hundred_thousand_dropped_enemies_leave_memory_flat
    copy_assets
    result = assert_ran(play(<<~RUBY, frames: 200))
      Input.map(:alarm, :a)
      class Enemy
        def initialize(listens)
          @animator = Animator.new(Sprite.new(Texture.load("sheet.png"), Transform2D.new), columns: 4)
          @animator.add(:walk, frames: 0..3).add(:hurt, frames: 4..5, loop: false)
          @animator.on_complete(:hurt) { state_machine.trigger(:recover) }
          state_machine do
            state :walking do
              animate :walk
              alarm :hurt if listens
            end
            state(:hurt) { animate(:hurt).on(:recover, :walking) }
          end
        end
      end

      def update(_dt)
        @listeners&.each { |enemy| GMR.destroy(enemy) }
        @listeners = Array.new(250) { Enemy.new(true) }
        250.times { Enemy.new(false) }
        return unless Time.frame % 40 == 0

        GC.start
        puts System.stats.values_at(:transforms, :heap_bytes).join(" ")
      end
    RUBY
    transforms, bytes = result.lines.map { |line| line.split.map(&:to_i) }.transpose
    assert_operator transforms.max, :<=, 260
    assert_operator bytes.last, :<, bytes.first * 1.25
  end
end
