require_relative "../../support/cli_case"

class InputTest < CliTest
  REPORTER = <<~'RUBY'.freeze
    input { |i| i.jump :space }

    def init
      Window.set_title("input test")
      Input.on(:jump) { puts "jump #{rand(1000)} #{Time.elapsed}" }
    end

    def update(_dt)
      puts "ready" if Time.frame == 1
      puts "text #{Input.text}" if Input.text.include?("A")
      puts "shift" if Input.key_pressed?(:shift)
      puts "click #{Input.mouse_x} #{Input.mouse_y}" if Input.mouse_pressed?(:right)
      puts "wheel #{Input.mouse_wheel}" if Input.mouse_wheel != 0
      System.quit if Input.key_pressed?(:escape)
    end
  RUBY

  def test_real_keys_and_clicks_arrive_and_their_recording_repeats_the_run
    pid = open_window(REPORTER, "--record", "run.input")
    window = xdotool("search", "--sync", "--name", "input test").strip
    xdotool("windowfocus", "--sync", window)
    xdotool("mousemove", "--window", window, "120", "80")
    { %w[key space] => /jump/, %w[key shift+a] => /shift\n(?m:.*)text A|text A\nshift/,
      %w[click 3] => /click 120.0 80.0/, %w[click 4] => /wheel 1.0/ }.each do |command, report|
      xdotool(*command)
      wait_until(-> { "#{report.inspect} in #{output}" }) { output.match?(report) }
    end
    xdotool("key", "Escape")
    wait_until("the game to end") { Process.wait(pid, Process::WNOHANG) }

    assert_equal output, assert_ran(gmr("run", "--headless", "--input", "run.input")).out
  end

  def test_reloads_double_no_callback_and_no_context
    source = <<~'RUBY'
      input_context(:play) { |i| i.jump :space }

      def init
        Input.push_context(:play)
        Input.on(:jump) { puts "made again" }
        @kept ||= Input.on(:jump) { puts "kept" }
        puts "ready EDITION"
      end

      def update(_dt)
        puts "under it: #{Input.pop_context.current_context.inspect}" if Input.action_pressed?(:jump)
      end
    RUBY
    open_window(source)
    3.times do |edition|
      script(source.sub("EDITION", edition.to_s))
      wait_until("reload #{edition}") { output.include?("ready #{edition}") }
    end
    xdotool("mousemove", "512", "384", "key", "space")
    wait_until("the press") { output.include?("under it") }

    assert_equal ["kept", "made again", "under it: nil"], output.lines(chomp: true).grep_v(/ready/)
  end

  # The fixture stands for the recordings that users keep, so it is never edited.
  def test_a_version_1_recording_plays
    script(<<~RUBY)
      def update(dt)
        p [dt, Input.key_down?(:right), Input.text, Input.mouse_x, Input.mouse_down?(:right),
           Input.gamepads, Input.gamepad_axis(:left_x), Input.touches.size, Window.width]
      end
    RUBY
    result = gmr("run", "--headless", "--input", File.join(__dir__, "fixtures/recording_v1.input"))

    assert_equal <<~'LINES', assert_ran(result).out
      [0.016666666666666666, false, "", 100.5, false, [1], 0.0, 0, 800]
      [0.0173, true, "é \"#\\\t", 100.5, true, [1], -1.0, 0, 800]
      [0.02, true, "", 30.0, false, [1], -1.0, 1, 800]
      [0.04, false, "", 30.0, false, [], 0.0, 0, 640]
    LINES
  end

  def test_a_bad_line_is_named_before_the_game_starts
    write("run.input", "# a round\n1 key_down a\n2 key_down spcae\n")
    result = play('puts "started"', "--input", "run.input")

    assert_equal [2, ""], [result.status, result.out]
    assert_includes result.err, "run.input:3: unknown key :spcae; did you mean :space?"
  end

  private

  def open_window(source, *arguments)
    script(source)
    pid = start(display, GMR, "run", *arguments, out: path("out.txt"), err: path("err.txt"))
    wait_until("the first frame") { output.include?("ready") }
    pid
  end

  def output
    File.read(path("out.txt"))
  end

  def xdotool(*arguments)
    out, status = Open3.capture2e(display, "timeout", PATIENCE.to_s, "xdotool", *arguments)
    assert_predicate status, :success?, out
    out
  end
end
