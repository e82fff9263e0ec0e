require_relative "../support/whole_game"

class MistakesTest < WholeGameCase
  def test_an_error_in_update_names_its_place_and_exits_1
    script <<~RUBY
      def update(dt)
        puts "before"
        helth
      end
    RUBY
    result = play(frames: 3)
    assert_equal [1, ["before"]], [result.status, result.lines]
    assert_includes result.err, "main.rb:3"
    assert_includes result.err, "helth"
  end

  def test_an_error_in_init_is_reported
    script <<~RUBY
      def init
        raise "no level"
      end
    RUBY
    result = play
    assert_equal [1, []], [result.status, result.lines]
    assert_includes result.err, "main.rb:2"
    assert_includes result.err, "no level"
  end

  def test_a_global_hook_is_not_a_method_of_nil
    script <<~RUBY
      def draw
        @player.draw
      end
    RUBY
    result = play
    assert_equal [1, []], [result.status, result.lines]
    assert_includes result.err, "NoMethodError"
    assert_includes result.err, "main.rb:2"
  end

  def test_a_syntax_error_names_its_file_and_line
    write "game/scripts/enemy.rb", "class Enemy\n  def hit\n    1 +* 2)\n  end\nend\n"
    script <<~RUBY

    RUBY
    result = play
    assert_equal [1, []], [result.status, result.lines]
    assert_includes result.err, "enemy.rb:3"
  end

  def test_endless_recursion_is_an_error_not_a_crash
    script <<~RUBY
      def dive; [1].each { dive }; end
      def init; dive; end
    RUBY
    result = play
    assert_equal [1, []], [result.status, result.lines]
    assert_includes result.err, "SystemStackError"
  end

  def test_a_damaged_image_names_its_file
    write "game/assets/cut.png", "\x89PNG\r\n\x1a\n\x00\x00"
    script <<~RUBY
      refuses("cut.png") { Texture.load("cut.png") }
    RUBY
    assert_equal ["refused"], assert_ran(play).lines
  end

  def test_a_save_cut_short_is_a_clear_error_and_is_left_alone
    write "game/data/save.json", "{\"level\": 3, \"na"
    script <<~RUBY
      refuses("save.json") { File.read_json("save.json", root: :data) }
      puts File.read_text("save.json", root: :data)
    RUBY
    assert_equal ["refused", "{\"level\": 3, \"na"], assert_ran(play).lines
  end

  def test_files_saved_on_windows_read_like_any_other
    write "game/scripts/b.rb", "\xef\xbb\xbfTOTAL = 1 + \\\r\n  2\r\n"
    write "game/assets/config.json", "\xef\xbb\xbf{\"speed\": 4}\r\n"
    script <<~RUBY
      show TOTAL, File.read_json("config.json", root: :assets)["speed"]
    RUBY
    assert_equal ["3 4"], assert_ran(play).lines
  end

  def test_a_script_with_only_carriage_returns_is_not_taken_for_one_comment
    assert_includes play("# A game.\rputs 1\r").err, "lines end in CR alone"
  end

  def test_a_tap_shorter_than_a_frame_is_seen
    write "input.txt", "2 key_down space\n2 key_up space\n"
    script <<~RUBY
      def update(dt); show Input.key_pressed?(:space), Input.key_released?(:space); end
    RUBY
    assert_equal ["false false", "true true", "false false"],
                 assert_ran(play(nil, "--input", "input.txt", frames: 3)).lines
  end

  def test_an_area_destroyed_in_its_callback_hits_nothing_more
    script <<~RUBY
      def init
        @enemies = Array.new(2) { Area.new(Transform2D.new, Circle.new(0, 0, 1), tags: [:enemy]) }
        @bullet = Area.new(Transform2D.new, Circle.new(0, 0, 0.1))
        @bullet.on_enter(:enemy) { puts "hit"; @bullet.destroy }
      end
    RUBY
    assert_equal ["hit"], assert_ran(play(frames: 3)).lines
  end

  def test_ordinary_ruby_works
    script <<~'RUBY'
      require_relative "a_helpers"
      show "Zoë".length, "level_12".match?(/\d+$/), "a, b".split(/,\s*/), [3, 1, 2].sum, 7.clamp(0, 5)
      show rand(2..2), rand(1.0..2.0).between?(1, 2), Struct.new(:hp).new(3).hp, Set.new([1, 1]).size
      t = Transform2D.new(x: 0.1)
      show t.x == 0.1, 0.1 + 0.2 == 0.30000000000000004, 2**53 + 1, Time.now.year >= 2024, Time.delta.class
    RUBY
    assert_equal ["3 true [a, b] 6 5", "2 true 3 1", "true true 9007199254740993 true Float"], assert_ran(play).lines
  end
end
