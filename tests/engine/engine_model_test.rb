require_relative "../support/cli_case"

# Each way of writing a game that the engine's model promises, as a whole script.
class EngineModelTest < CliTest
  def assert_game(expected, source, frames: 1, input: "")
    copy_assets
    write("input.txt", input)
    result = assert_ran(play(source, "--dt", 0.03125, "--input", "input.txt", frames: frames))
    assert_equal [expected, ""], [result.lines, result.err]
  end

  def test_global_hooks_move_things_by_dt
    assert_game ["11.0 1.0", "12.0 2.0"], <<~RUBY, frames: 2
      include GMR
      def init
        @distance = 10
        @ship = Transform2D.new
      end
      def update(dt)
        @distance += 32 * dt
        @ship.x += 32 * dt
      end
      def draw
        Graphics.clear(:black)
        puts "\#{@distance} \#{@ship.x}"
      end
    RUBY
  end

  def test_a_scene_runs_under_an_overlay
    assert_game ["1.0", "score", "2.0", "score"], <<~RUBY, frames: 2
      class Race < Scene
        def init = @distance = 0
        def update(dt) = @distance += 32 * dt
        def draw = Graphics.clear(:black) && puts(@distance)
      end
      class Score < Scene
        def draw = puts("score")
      end
      SceneManager.load(Race.new)
      SceneManager.add_overlay(Score.new)
    RUBY
  end

  def test_textures_are_cached_and_a_sprite_needs_a_transform
    assert_game ["[true, true, 30.0]", "ArgumentError"], <<~RUBY
      image = Texture.load("red.png")
      ship = Sprite.new(image, Transform2D.new(x: 30, y: 40))
      p [image.equal?(Texture.load("red.png")), ship.texture.equal?(image), ship.transform.x]
      Sprite.new(image) rescue puts "ArgumentError"
    RUBY
  end

  def test_init_can_run_again_and_keep_what_it_stored
    assert_game ["[true, 7, 3]"], <<~RUBY
      Ship = Struct.new(:x, :y)
      def init
        @thrust = 3
        @image ||= Texture.load("red.png")
        @ship ||= Ship.new(1, 2)
        @coins ||= 0
      end
      def update(_dt)
        kept = [@image, @ship]
        @coins = @thrust = 7
        init
        p [kept.zip([@image, @ship]).all? { |a, b| a.equal?(b) }, @coins, @thrust]
      end
    RUBY
  end

  def test_actions_come_from_a_block_from_map_and_from_a_context
    expected = ["[true, true, false]", "[true, true, true]", "[true, true, false]"]
    assert_game expected, <<~RUBY, frames: 3, input: "1 key_down up\n"
      input { |i| i.climb %i[w up] }
      Input.map(:look, %i[i up])
      input_context :shop do |i|
        i.previous :up
        i.leave :escape
      end
      def update(_dt)
        Input.push_context(:shop) if Time.frame == 2
        Input.pop_context if Time.frame == 3
        p(%i[climb look previous].map { |action| Input.action_down?(action) })
      end
    RUBY
  end

  def test_animate_finds_an_animator_or_a_hash_of_clips
    assert_game ["[:resting, 24.0]", "[:resting, 24.0]"], <<~RUBY, frames: 6
      class Cat
        attr_reader :sprite
        def initialize(with_animator)
          @sprite = Sprite.new(Texture.load("sheet.png"), Transform2D.new)
          if with_animator
            @animator = Animator.new(@sprite, columns: 4)
            @animator.add(:rest, frames: 0..2, fps: 8)
          else
            @animations = { rest: SpriteAnimation.new(@sprite, frames: 0..2, fps: 8, columns: 4) }
          end
          state_machine do
            state :resting do
              animate :rest
            end
          end
        end
      end
      CATS = [Cat.new(true), Cat.new(false)]
      def draw
        CATS.each { |cat| p [cat.state_machine.state, cat.sprite.source_rect.x] } if Time.frame == 6
      end
    RUBY
  end

  def test_a_machine_may_name_a_state_that_is_not_written_yet
    result = assert_ran(play(<<~RUBY))
      cat = Object.new
      cat.state_machine { state(:resting) { on :noise, :hiding } }
      p cat.state_machine.state
    RUBY
    assert_equal [":resting"], result.lines
    assert_includes result.err, ":hiding"
  end

  def test_every_form_of_a_colour_means_the_same
    assert_game ["[[0, 0, 255, 255]]", "[[0, 0, 255, 64]]"], <<~RUBY
      ship = Sprite.new(Texture.load("red.png"), Transform2D.new)
      [[:blue, "#0000FF", "#00F", rgb(0, 0, 255), [0, 0, 255]],
       ["#0000FF40", rgb(0, 0, 255, 64), [0, 0, 255, 64]]].each do |forms|
        p forms.map { |form| ship.tap { ship.color = form }.color }.uniq
      end
    RUBY
  end
end
