require_relative "../support/live_game"

class PickingTest < LiveGameTest
  Pick = Struct.new(:place, :depth, :line, :owner, :transform)

  TWO_SQUARES = <<~RUBY.freeze
    def init = Window.set_size(640, 480)

    def draw
      Graphics.draw_rect(Time.frame * 10, 300, 8, 8, :white) # walker
      Graphics.draw_rect(100, 200, 50, 50, :red) # still
    end
  RUBY

  # Presses a key in each frame, clicks each point, and returns the picks. Places are the game's.
  def picks(source, *points, keys: %w[f3 f6], first: 5, arguments: [])
    copy_assets
    script source
    lines = keys.map { |key| ["key_down #{key}", "key_up #{key}"] }
    lines += points.map { |x, y| ["mouse_move #{x} #{y}", "mouse_down left", "mouse_up left"] }
    write "clicks.input", lines.each_with_index.map { |events, i| events.map { "#{first + i} #{_1}\n" } }.join
    result = assert_ran gmr("run", "--dt", 1.0 / 60, "--frames", first + lines.size + 2, "--input", "clicks.input",
                            "--screenshot", "shot.png", *arguments, env: display)
    picks_in(result.err)
  end

  def picks_in(text)
    text.scan(/^picked (\S+)  \((.*) here\)\n  line: (.*)\n  owner: (.*)\n  transform: (.*)\n/).map { Pick.new(*_1) }
  end

  def labels(picks)
    picks.map { |pick| pick.line[/# (.*)/, 1] }
  end

  def test_clicks_go_down_through_the_draw_order_and_round_again
    found = picks(<<~RUBY, *[[100, 100]] * 5)
      def draw
        Graphics.draw_rect(0, 0, 200, 200, :red) # cleared away
        Graphics.clear(:black)
        Camera2D.new.use { Graphics.draw_rect(-99, -99, 198, 198, :red, layer: 900) } # earlier pass
        Graphics.draw_rect(0, 0, 200, 200, :red, z: 5) # high
        Graphics.draw_rect(0, 0, 200, 200, :red) # first
        Graphics.draw_rect(0, 0, 200, 200, :red) # second
        Graphics.draw_rect(0, 0, 200, 200, :transparent) # unseen
        Graphics.draw_rect(300, 0, 200, 200, :red) # elsewhere
      end
    RUBY
    assert_equal ["high", "second", "first", "earlier pass", "high"], labels(found)
    assert_equal ["game/scripts/main.rb:5", "1 of 4", "main", "none"], found[0].to_a.values_at(0, 1, 3, 4)
  end

  def test_shapes_are_hit_where_they_show
    found = picks(<<~RUBY, [100, 100], [55, 55], [300, 102], [420, 110], [600, 120], [600, 180])
      def draw
        Graphics.draw_circle(100, 100, 50, :red) # circle
        Graphics.draw_line(200, 100, 350, 100, :red) # line
        Graphics.draw_text("Hello", 400, 100, 24, :red) # text
        Graphics.clip(550, 100, 100, 50) { Graphics.draw_rect(550, 100, 100, 100, :red) } # clipped
      end
    RUBY
    assert_equal %w[circle line text clipped], labels(found)
  end

  def test_a_sprite_of_a_compiled_loop_has_its_line_its_owner_and_its_transform
    found = picks(<<~RUBY, [212, 300], first: 20, arguments: %w[--jit always])
      class Enemy
        def initialize(parent, number)
          @number = number
          @name = "a name that is too long to show whole"
          @sprite = Sprite.new(Texture.load("red.png"), Transform2D.new(x: number * 100, rotation: 45, parent: parent))
        end

        def inspect = raise("must not be called")
        def draw = @sprite.draw # enemy
      end

      def init = @enemies = Array.new(5) { |i| Enemy.new(Transform2D.new(x: 12, y: 298), i) }
      def draw = @enemies.each { |enemy| enemy.draw }
    RUBY
    assert_equal ["game/scripts/main.rb:9"], found.map(&:place)
    assert_equal 'Enemy  @number=2  @name="a name that is too long ..."  @sprite=Sprite', found[0].owner
    assert_equal "at 200, 0; rotation 45; in the world at 212, 298", found[0].transform
  end

  def test_tiles_and_particles_through_a_camera_at_a_virtual_resolution
    found = picks(<<~RUBY, [160, 66], [208, 66], [184, 66], [100, 90])
      def init
        Window.set_virtual_resolution(320, 180)
        @map = Tilemap.from_rows(Texture.load("sheet.png"), 24, 24, ["#.#"], legend: { "#" => 0 })
        @sparks = Emitter.new(Transform2D.new(x: -2, y: 1.5), rate: 600, life: 9, speed: 0, size: 0.5)
        @camera = Camera2D.new(target: [0.5, 1.5], view_height: 7.5)
        @lighting = Lighting.new(ambient: :white)
      end

      def draw
        @camera.use do
          @map.draw(0, 0) # map
          @sparks.draw # sparks
          @lighting.draw
        end
      end
    RUBY
    assert_equal %w[map map sparks], labels(found)
    assert_equal "at -2, 1.5", found.last.transform
  end

  def test_a_widget_has_the_line_that_declared_it
    found = picks(<<~RUBY, [100, 40], [100, 40], [100, 110], [100, 170])
      def draw
        UI.draw do |ui|
          ui.panel(padding: 20, gap: 0, width: 300) do # panel
            ui.button("Play", height: 60) { raise "clicked" } # button
            ui.custom(height: 60) do |rect|
              Graphics.draw_rect(rect, :red) # custom
            end
            ui.field("a text that is far too long for the field to show", height: 60) { nil } # field
          end
        end
      end
    RUBY
    assert_equal %w[button panel custom field], labels(found)
  end

  def test_a_canvas_is_one_thing
    found = picks(<<~RUBY, [10, 10], [110, 110])
      def draw
        (@canvas ||= Canvas.new(50, 50)).draw_to { Graphics.draw_rect(0, 0, 50, 50, :red) }
        @canvas.draw(100, 100) # canvas
      end
    RUBY
    assert_equal ["canvas"], labels(found)
  end

  def test_nothing_is_picked_unless_the_game_is_paused_and_the_inspector_is_open
    [%w[f3], %w[f6], %w[f3 f6 f3]].each { |keys| assert_empty picks(TWO_SQUARES, [120, 220], keys: keys), keys.inspect }
  end

  def test_the_pick_is_outlined
    picks(TWO_SQUARES, [120, 220])
    shot = Picture.new(path("shot.png"))
    assert_equal [[255, 214, 112], [255, 214, 112], [0, 0, 0]], [shot[100, 220], shot[120, 250], shot[90, 220]]
  end

  def test_a_real_mouse_picks_in_the_past_with_the_inspector_opened_after_the_pause
    display("-fbdir", folder)
    write "pause.input", "31 key_down f6\n31 key_up f6\n31 key_down home\n"
    play_live "#{TWO_SQUARES}def update(_) = puts(Time.frame)", "--input", "pause.input"
    # The window is in the middle of the screen.
    wait_until("the first frame again") { out.lines.size == 30 && screen_pixel(192 + 14, 144 + 304) == [255] * 3 }
    press "F3"
    click 14, 304
    assert_reports "# walker"
    press "End"
    click 304, 304
    wait_until(-> { "a pick at the present\n#{err}" }) { picks_in(err).size == 2 }
    assert_equal %w[walker walker], labels(picks_in(err))
    press "F6"
    wait_until("the game to go on") { out.lines.size > 30 }
    assert_equal (1..31).to_a, out.lines.first(31).map(&:to_i)
  end

  def click(x, y)
    xdotool "search", "--name", "gmr", "mousemove", "--window", "%1", x, y, "click", 1
  end
end
