require_relative "../../support/whole_game"

class GraphicsWholeGameTest < WholeGameCase
  def test_frame_order
    script <<~RUBY
      def init; puts "init"; end
      def update(dt); show "update", dt.class; end
      def draw; puts "draw"; end
    RUBY
    assert_equal ["init", "update Float", "draw", "update Float", "draw"], assert_ran(play(frames: 2)).lines
  end

  def test_engine_names_need_no_include_and_a_games_own_class_wins
    write "game/scripts/0_first.rb", "FIRST = Transform2D.new(x: 2)\n"
    script <<~RUBY
      class Font
        def initialize(name); @name = name; end
      end
      show FIRST.x, Font.equal?(GMR::Font), Font.new("mine").instance_variables, Time.delta.class
    RUBY
    assert_equal ["2 false [:@name] Float"], assert_ran(play).lines
  end

  def test_z_holds_across_neighbouring_blocks_of_one_camera
    script <<~RUBY
      def init
        @camera = test_camera
        @sprites = [sprite(:blue, z: 1), sprite(:red)]
      end
      def draw
        @sprites.each { |item| @camera.use { item.draw } }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "0000ff", 412, 312
  end

  def test_colours_in_every_form
    script <<~RUBY
      def draw
        Graphics.clear(:black)
        [:red, :dark_gray, "#00FF00", "#00F", "#FF0000AA", rgb(255, 128, 0), rgb(255, 0, 0, 128),
         [0, 128, 255], [0, 255, 0, 128], :transparent].each_with_index do |colour, i|
          Graphics.draw_rect(i * 10, 0, 10, 10, colour)
        end
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 5, 5
    assert_color "404040", 15, 5
    assert_color "00ff00", 25, 5
    assert_color "0000ff", 35, 5
    assert_color "aa0000", 45, 5
    assert_color "ff8000", 55, 5
    assert_color "800000", 65, 5
    assert_color "0080ff", 75, 5
    assert_color "008000", 85, 5
    assert_color "000000", 95, 5
  end

  def test_a_tint_takes_every_colour_form
    script <<~RUBY
      def init
        @camera = test_camera
        @sprite = sprite(:red)
        @sprite.color = "#808080"
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprite.draw }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "800000", 412, 312
  end

  def test_outside_a_camera_a_sprite_is_drawn_pixel_for_pixel
    script <<~RUBY
      def init; @sprite = sprite(:red, x: 100, y: 100); end
      def draw
        Graphics.clear(:black)
        @sprite.draw
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 101, 101
    assert_color "ff0000", 122, 122
    assert_color "000000", 126, 112
  end

  def test_outside_a_camera_center_origin_centres
    script <<~RUBY
      def init
        @sprite = sprite(:red, x: 100, y: 100)
        @sprite.center_origin
      end
      def draw
        Graphics.clear(:black)
        @sprite.draw
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 90, 90
    assert_color "ff0000", 110, 110
    assert_color "000000", 115, 100
  end

  def test_view_height_maps_world_units_to_pixels
    script <<~RUBY
      def init
        @camera = Camera.new(viewport_size: vec(800, 600), view_height: 10)
        @sprite = sprite(:red, x: 1, y: 1)
        show @camera.pixels_per_unit
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprite.draw }
      end
    RUBY
    assert_equal ["60"], assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 462, 362
    assert_color "ff0000", 518, 418
    assert_color "000000", 524, 390
  end

  def test_higher_z_is_on_top_whatever_the_call_order
    script <<~RUBY
      def init
        @camera = test_camera
        @sprites = [sprite(:blue, z: 10), sprite(:red, z: -10), sprite(:green)]
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprites.each(&:draw) }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "0000ff", 412, 312
  end

  def test_equal_z_keeps_the_call_order
    script <<~RUBY
      def init
        @camera = test_camera
        @sprites = [sprite(:red), sprite(:blue), sprite(:green), sprite(:red)]
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprites.each(&:draw) }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 412, 312
  end

  def test_what_is_drawn_after_a_camera_block_is_above_it
    script <<~RUBY
      def init
        @camera = test_camera
        @sprite = sprite(:red, z: 1000)
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprite.draw }
        Graphics.draw_rect(400, 300, 24, 24, :green)
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "00ff00", 412, 312
  end

  def test_parallax_scales_the_cameras_movement
    script <<~RUBY
      def init
        @camera = test_camera
        @camera.target = vec(10, 0)
        @sprites = [sprite(:red), sprite(:green, parallax: 0.5), sprite(:blue, parallax: 1.5)]
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprites.each(&:draw) }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 172, 312
    assert_color "00ff00", 292, 312
    assert_color "0000ff", 52, 312
  end

  def test_rotation_is_clockwise_about_the_origin
    script <<~RUBY
      def init
        @camera = test_camera
        @sprite = sprite(:halves, rotation: 90, scale_x: 4, scale_y: 4, origin_x: 0.5, origin_y: 0.5)
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprite.draw }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 400, 280
    assert_color "0000ff", 400, 320
  end

  def test_a_negative_scale_mirrors
    script <<~RUBY
      def init
        @camera = test_camera
        @sprite = sprite(:halves, scale_x: -1)
      end
      def draw
        Graphics.clear(:black)
        @camera.use { @sprite.draw }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 395, 312
    assert_color "0000ff", 381, 312
  end

  def test_a_sprite_drawn_twice_appears_twice
    script <<~RUBY
      def init
        @camera = test_camera
        @sprite = sprite(:red)
      end
      def draw
        Graphics.clear(:black)
        @camera.use do
          @sprite.draw
          @sprite.transform.x = 2
          @sprite.draw
        end
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "ff0000", 412, 312
    assert_color "ff0000", 460, 312
  end

  def test_shapes_keep_their_fractions_in_world_space
    script <<~RUBY
      def init; @camera = test_camera; end
      def draw
        Graphics.clear(:black)
        @camera.use { Graphics.draw_rect(0.5, 0.25, 0.5, 0.5, :green) }
      end
    RUBY
    assert_empty assert_ran(play(nil, "--screenshot", "frame.png")).lines
    assert_color "000000", 408, 312
    assert_color "00ff00", 418, 312
  end

  def test_sprites_out_of_view_are_culled_and_the_rest_are_batched
    script <<~RUBY
      def init
        @camera = test_camera
        @sprites = Array.new(1000) { |i| sprite(i.even? ? :red : :blue, x: i < 100 ? i * 0.1 : 500 + i) }
      end
      def update(dt)
        show System.stats[:sprites_drawn], System.stats[:draw_calls] <= 2 if tick == 2
      end
      def draw
        @camera.use { @sprites.each(&:draw) }
      end
    RUBY
    assert_equal ["100 true"], assert_ran(play(frames: 2)).lines
  end

  def test_resources_that_nothing_references_are_freed
    script <<~RUBY
      def litter
        parent = ($parent ||= Transform2D.new)
        1000.times { sprite(:green, parent: parent) }
        nil
      end
      before = System.stats
      litter
      3.times { GC.start }
      show System.stats[:transforms] - before[:transforms] < 10, System.stats[:textures] - before[:textures]
    RUBY
    assert_equal ["true 0"], assert_ran(play).lines
  end

  def test_input_is_fresh_when_update_runs
    write "input.txt", "2 key_down space\n4 key_up space\n"
    script <<~RUBY
      def update(dt)
        show tick, Input.key_pressed?(:space), Input.key_down?(:space), Input.key_released?(:space)
      end
    RUBY
    assert_equal ["1 false false false", "2 true true false", "3 false true false", "4 false false true"],
                 assert_ran(play(nil, "--input", "input.txt", frames: 4)).lines
  end
end
