require_relative "../support/live_game"

class RecordTest < LiveGameTest
  GAME = <<~RUBY.freeze
    def update(dt)
      @x = (@x || 0) + (rand * dt)
      puts "\#{dt} \#{@x} \#{Input.key_down?(:a)} \#{Input.mouse_x}"
      raise "crash" if Input.key_pressed?(:q)
    end
  RUBY

  def test_a_recording_repeats_a_run_that_was_killed_in_a_window_or_headless
    script GAME
    launch "--record", "run.input"
    xdotool "mousemove", 300, 300
    press "a"
    wait_until("the key") { File.read(path("run.input")).include?("key_up a") }
    frames = out.lines.size
    wait_until("more frames") { out.lines.size > frames + 2 }
    Process.kill("KILL", @pid)
    exit_status
    played = out.lines(chomp: true)

    assert_equal played, assert_ran(gmr("run", "--headless", "--input", "run.input")).lines.first(played.size)
    assert_equal played, assert_ran(gmr("run", "--input", "run.input", "--frames", played.size, env: display)).lines
  end

  def test_a_replay_captures_the_same_pixels_in_a_window_or_headless
    write "keys.txt", "3 key_down a\n5 key_up a\n"
    first = assert_ran(play(<<~RUBY, "--input", "keys.txt", "--record", "run.input", frames: 7))
      def update(_dt) = p(Graphics.capture.then { |shot| [shot.width, shot[5, 5]] })
      def draw = Graphics.draw_rect(0, 0, 9, 9, [rand(256), Input.key_down?(:a) ? 255 : 0, 0])
    RUBY
    assert_equal [7, 2], [first.lines.uniq.size, first.lines.grep(/255, 0, 255/).size]
    [["--headless"], ["--frames", 7]].each do |options|
      assert_equal first.lines, assert_ran(gmr("run", "--input", "run.input", *options, env: display)).lines
    end
  end

  def test_a_recording_repeats_an_error
    write "keys.txt", "3 key_down q\n"
    first = play(GAME, "--input", "keys.txt", "--record", "run.input", "--seed", 9, frames: 10)
    again = gmr("run", "--headless", "--input", "run.input")
    assert_equal [1, first.out, first.err], [again.status, again.out, again.err]
  end
end
