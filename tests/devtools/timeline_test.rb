require "json"
require_relative "../support/live_game"

# F6, in a real window. The game prints each frame that it really plays, and is silent in a replay.
class TimelineTest < LiveGameTest
  def game(speed: 1, more: "")
    <<~RUBY
      def init
        @dot ||= Transform2D.new(x: 0, y: 100)
      end

      def update(_dt)
        @dot.x += #{speed}
        Storage.set(:x, @dot.x.to_i)
        #{more}
        puts "\#{Time.frame} \#{@dot.x.to_i}\#{' a' if Input.key_down?(:a)}"
        System.quit if Input.key_down?(:q)
      end

      def draw = Graphics.clear([#{speed}, Time.frame % 256, 200])
    RUBY
  end

  def taps(step, *keys)
    keys.each_with_index.map { |key, i| "#{step + i} key_down #{key}\n#{step + i} key_up #{key}\n" }.join
  end

  # A held Q ends the game in the first frame after the pause.
  def run_script(source, input, *arguments)
    script source
    write "keys.txt", input
    assert_ran gmr("run", "--input", "keys.txt", *arguments, env: display)
  end

  def saved_x
    JSON.parse(File.read(path("game/data/gmr-storage.json"))).dig("values", "x")
  end

  def tap_keys(*keys)
    keys.each { |key| xdotool "key", key }
  end

  def test_it_plays_on_from_the_past_with_the_saves_and_the_keys_of_then_and_now
    input = "5 key_down a\n43 key_up a\n47 key_down q\n#{taps(41, :f6, *[:left] * 4, :right)}#{taps(48, :f6)}"
    source = game(more: 'File.write_text("late.txt", "") if Time.frame == 40')
    result = run_script(source, input, "--record", "run.input")
    assert_equal ["40 40 a", "38 38"], result.lines.last(2)
    assert_equal [38, false, ""], [saved_x, File.exist?(path("game/data/late.txt")), result.err]
    replay = assert_ran(gmr("run", "--headless", "--input", "run.input"))
    assert_equal [result.lines.first(37) + ["38 38"], ""], [replay.lines, replay.err]
  end

  def test_looking_shows_the_old_picture_and_changes_nothing
    result = run_script(game, taps(31, :f6, :home, :right, :right), "--frames", 90, "--screenshot", "seen.png")
    assert_equal [[1, 3, 200], 30, "30 30"], [Picture.new(path("seen.png"))[400, 100], saved_x, result.lines.last]
  end

  def test_keys_that_come_in_the_same_frame_as_f6_are_not_lost
    input = "#{taps(21, :f6)}#{taps(21, :left) * 2}22 key_down q\n#{taps(23, :f6)}"
    assert_equal ["20 20", "19 19"], run_script(game, input).lines.last(2)
  end

  def test_escape_returns_to_the_present_and_right_plays_one_more_frame
    input = "#{taps(21, :f6, :right)}#{taps(25, :home)}26 key_down q\n#{taps(30, :escape)}"
    assert_equal ["20 20", "21 21", "22 22"], run_script(game, input).lines.last(3)
  end

  def test_it_goes_back_from_an_error
    input = "#{taps(10, :b)}#{taps(15, :f6, :home)}17 key_down q\n#{taps(18, :f6)}"
    assert_equal "2 2", run_script(game(more: "raise 'boom' if Input.key_pressed?(:b)"), input).lines.last
  end

  def test_a_past_that_cannot_be_repeated_is_named
    script game(more: "loop { nil } if Time.frame == 12")
    write "keys.txt", taps(20, :f6)
    result = gmr("run", "--input", "keys.txt", "--frames", 22, "--frame-limit", 1, env: display)
    assert_includes result.err, "History ends at frame 11: the next one ran past its time limit"
  end

  def test_the_past_has_the_scripts_and_the_assets_that_it_had
    write "game/assets/word.txt", "old"
    more = 'puts File.read_text("word.txt", root: :assets), @first ||= File.read_text("word.txt", root: :assets)'
    play_live game(more: more)
    wait_until("some frames") { out.include?("\n20 20\n") }
    write "game/assets/word.txt", "new"
    script game(speed: 3, more: more)
    wait_until("the reload") { out.lines.grep(/^\d/).last.split.uniq.size == 2 && out.include?("new") }
    tap_keys "F6", "Home", "Right"
    xdotool "keydown", "q", "key", "F6"
    assert_equal [0, ["new", "old", "3 5"]], [exit_status, out.lines(chomp: true).last(3)]
  end

  def test_a_loop_replays_its_input_with_the_code_that_is_saved
    display("-fbdir", folder)
    script game
    write "keys.txt", taps(41, :f6, :home, *[:right] * 9, :left_bracket, :end, :right_bracket, :tab)
    launch "--input", "keys.txt"
    xdotool "search", "--sync", "--onlyvisible", "--name", "gmr", "windowfocus", "--sync"
    # The window is in the middle of the screen, and the path is the only yellow near its corner.
    path_reaches = ->(x) { screen_pixel(112 + x, 84 + 100) == [255, 214, 112] }
    wait_until("the path") { path_reaches.call(24) }
    refute path_reaches.call(150)

    script game(speed: 10)
    wait_until("the longer path") { path_reaches.call(150) }
    assert_equal ["40 40", 40], [out.lines(chomp: true).last, saved_x]
    xdotool "keydown", "q", "key", "Escape"
    assert_equal [0, "41 329", 329], [exit_status, out.lines(chomp: true).last, saved_x]
  end
end
