require_relative "../../support/whole_game"

class PhysicsWholeGameTest < WholeGameCase
  def test_fixed_tiles_are_never_recalculated
    script <<~RUBY
      def init
        @level = Transform2D.new
        @tiles = Array.new(256) { |i| Area.new(Transform2D.new(x: i % 16, y: i / 16, parent: @level), Rect.new(0, 0, 1, 1)) }
        @bystander = Transform2D.new
      end
      def update(dt)
        @bystander.x += 1
        @level.x = 0
        @tiles.each(&:world_area)
        @before = System.stats[:area_updates] if tick == 1
        show System.stats[:area_updates] - @before if $frame == 20
      end
    RUBY
    assert_equal ["0"], assert_ran(play(frames: 20)).lines
  end

  def test_a_turning_level_costs_only_the_tiles_near_something
    script <<~RUBY
      def init
        @level = Transform2D.new
        @tiles = Array.new(10_000) do |i|
          Area.new(Transform2D.new(x: i % 100, y: i / 100, parent: @level), Rect.new(0, 0, 1, 1), tags: [:tile])
        end
        @ball = Area.new(Transform2D.new(x: 20, y: 40), Circle.new(0, 0, 0.4))
        @ball.on_stay(:tile) { @touched = true }
      end
      def update(dt)
        @level.rotation += 0.5
        @before = System.stats if tick == 10
        return unless $frame == 30
        show @touched, *[:area_updates, :transform_updates].map { |key| System.stats[key] - @before[key] < 20 * 100 }
      end
    RUBY
    assert_equal ["true true true"], assert_ran(play(frames: 30)).lines
  end

  def test_enter_and_exit_fire_once_between_update_and_draw
    script <<~RUBY
      def init
        @t = Transform2D.new(x: -5)
        @coin = Area.new(Transform2D.new, Circle.new(0, 0, 1), tags: [:coin])
        @player = Area.new(@t, Circle.new(0, 0, 1))
        @player.on_enter(:coin) { |other| show "enter", other.equal?(@coin) }
        @player.on_exit(:coin) { puts "exit" }
      end
      def update(dt); @t.x = [-5, -1, 0, 5][tick - 1]; end
      def draw; show "draw", $frame; end
    RUBY
    assert_equal ["draw 1", "enter true", "draw 2", "draw 3", "exit", "draw 4"], assert_ran(play(frames: 4)).lines
  end

  def test_a_body_lands_then_runs_over_tile_joints_without_catching
    script <<~RUBY
      def init
        Physics.gravity = vec(0, 30)
        @floor = Array.new(40) { |x| Area.new(Transform2D.new(x: x, y: 2), Rect.new(0, 0, 1, 1), solid: true) }
        @t = Transform2D.new(x: 1)
        @body = Body.new(Area.new(@t, Rect.new(0, 0, 1, 1)))
      end
      def update(dt)
        @body.velocity_x = 6 if tick >= 60
        show @t.x.round(1), @t.y.round(1), @body.grounded? if $frame == 180
      end
    RUBY
    assert_equal ["13 1 true"], assert_ran(play(frames: 180)).lines
  end

  def test_a_fast_body_stops_at_a_thin_wall
    script <<~RUBY
      def init
        @wall = Area.new(Transform2D.new(x: 10, y: -5), Rect.new(0, 0, 0.05, 10), solid: true)
        @t = Transform2D.new
        @body = Body.new(Area.new(@t, Circle.new(0, 0, 0.1)), velocity: vec(2000, 0))
      end
      def draw; show @t.x.round(1) if tick == 5; end
    RUBY
    assert_equal ["9.9"], assert_ran(play(frames: 5)).lines
  end

  def test_a_tilemap_draws_and_resolves_a_box
    script <<~RUBY
      def init
        @camera = test_camera
        @map = Tilemap.new(Texture.load("sheet.png"), 24, 24, 10, 4)
        @map.fill_rect(0, 2, 10, 1, 1)
        @map.define_tile(1, { solid: true })
        result = Collision.tilemap_resolve(@map, 3.0, 1.25, 1.0, 1.0, 0.0, 5.0)
        show result.y, result.vy, result.bottom?, @map.solid?(0, 2), @map.get(0, 0)
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @map.draw(0, 0) }
      end
    RUBY
    assert_equal ["1 0 true true -1"], assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "00ff00", 412, 360
    assert_color "000000", 412, 336
  end
end
