require_relative "../support/cli_case"

# `rewind` in a game's test, and in the console of a headless run.
class RewindCommandTest < CliTest
  GAME = <<~'RUBY'.freeze
    class Hero
      KINDS = []
      def self.inherited(kind) = KINDS << kind
      attr_accessor :x
      def initialize = @x = 0
    end
    class Knight < Hero; end

    def hero = @hero
    def rolls = @rolls

    def init
      @hero ||= Knight.new
      @rolls ||= []
      $ticks ||= 0
      Timer.every(0.05) { $ticks += 1 }
    end

    def update(_dt)
      @hero.x += 1 if Input.key_down?(:right)
      @rolls << [rand(1000), Time.now.to_f]
      Storage.set(:x, @hero.x)
      File.write_text("late.txt", "") if Time.frame == 8
      raise "boom" if Input.key_pressed?(:b)
      puts "frame #{Time.frame} x #{@hero.x}"
    end

    def draw = Graphics.clear([@hero.x, 0, 0])
  RUBY

  def assert_passes(test)
    script GAME
    write "test/a_test.rb", test
    assert_ran(gmr("test")).tap { |result| assert_match(/[1-9] passed, 0 failed/, result.out) }
  end

  def test_the_game_goes_back_and_the_test_keeps_its_variables
    result = assert_passes <<~RUBY
      test "back" do
        hold :right
        step 5
        before = [game.hero.x, game.rolls.dup, $ticks, pixel(1, 1), Vec2.new(1, 2)]
        step 10
        later = game.rolls.map(&:first)
        rewind 10
        assert_equal before, [game.hero.x, game.rolls, $ticks, pixel(1, 1), Vec2.new(1, 2)]
        assert_equal [5, 5, false, [Knight]], [Time.frame, Storage.get(:x), File.exists?("late.txt"), Hero::KINDS]
        assert_equal 5, File.read_json("gmr-storage.json")["values"]["x"]
        step 10
        assert_equal [15, later], [game.hero.x, game.rolls.map(&:first)]
        rewind 15
        assert_equal [0, [], []], [Time.frame, game.rolls, Storage.keys]
      end
    RUBY
    assert_equal [*1..15, *6..15], result.out.scan(/^frame (\d+)/).flatten.map(&:to_i)
  end

  def test_setup_taps_and_errors_are_repeated
    assert_passes <<~RUBY
      setup do
        (@hero = game.hero).x = 100
        step 2
      end

      test "tap" do
        press :right
        step 4
        rewind 3
        step 3
        assert_equal 101, @hero.x
        assert_same game.hero, @hero
        assert_match(/from 0 to the 4 /, assert_raises(ArgumentError) { rewind 5 }.message)
      end

      test "error" do
        press :b
        assert_raises(RuntimeError) { step }
        step 3
        rewind 1
        assert_equal 5, Time.frame
      end
    RUBY
  end

  def test_a_change_that_is_not_input_is_named_by_its_frame
    assert_passes <<~RUBY
      test "poke" do
        step 3
        game.hero.x = 50
        step 3
        assert_match(/frame 4 does not come out/, assert_raises(RuntimeError) { rewind 1 }.message)
      end
    RUBY
  end

  def test_the_console_goes_back_over_its_own_earlier_entries
    write "keys.txt", <<~TEXT
      2 key_down grave
      3 text @hero.x = 40
      4 key_down enter
      10 text @hero.x = 70
      11 key_down enter
      14 text rewind(8)
      15 key_down enter
    TEXT
    result = assert_ran(play(GAME, "--input", "keys.txt", "--record", "run.input", frames: 16))
    assert_equal ["frame 15 x 70", "frame 8 x 40"], result.lines.last(2)
    replay = assert_ran(gmr("run", "--headless", "--input", "run.input"))
    assert_equal [result.lines.first(7) + ["frame 8 x 40"], ""], [replay.lines, replay.err]
  end

  def test_a_game_keeps_its_own_rewind
    assert_equal ["mine 1 2"],
                 assert_ran(play("def rewind(a, b: 0) = puts(\"mine \#{a} \#{b}\")\nrewind(1, b: 2)")).lines
  end
end
