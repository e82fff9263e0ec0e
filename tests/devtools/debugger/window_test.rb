require "fiddle"
require_relative "../../support/debugger_case"

class WindowTest < DebuggerTest
  GAME = <<~RUBY.freeze
    def init
      @inits = (@inits || 0) + 1 # :init
    end

    def update(dt)
      @dt = dt # :update
    end
  RUBY

  def test_breakpoints_follow_a_reload_and_a_restart
    script "Timer.every(0.05) do\n  $ticked = true # :timer\nend\n", "timer.rb"
    debug GAME, :init, args: [], environment: display
    assert_equal [:init, "nil"], [stop, evaluate("@inits")]
    break_at :update
    continue
    break_at :init
    request "continue", threadId: 1

    script GAME.sub("def init\n", "def init\n  # A comment has taken the breakpoint's line.\n")
    assert_equal [3, true], event("breakpoint")[:breakpoint].values_at(:line, :verified)
    assert_equal [:init, "1"], [stop, evaluate("@inits")]
    request "continue", threadId: 1

    press "F5"
    assert_equal [:init, "nil"], [stop, evaluate("@inits")]
    break_at :timer, file: "timer.rb"
    assert_equal :timer, continue
  end

  def test_a_stop_is_not_in_the_next_dt
    debug "GMR::Time.max_delta = 100\n#{GAME}", :update, args: [], environment: display
    stop
    sleep 0.5
    continue
    assert_in_delta 1.0 / 60, evaluate("dt").to_f, 1e-9
  end

  def test_the_game_goes_on_after_an_error_is_mended
    debug GAME.sub("= dt", "= dt.nothing"), args: [], environment: display
    assert_equal :update, stop("exception")
    request "next", threadId: 1
    request "pause", threadId: 1
    event "stopped"
    assert_equal "1", evaluate("@inits")
    break_at :update
    script GAME
    assert_equal :update, continue
  end

  def test_only_frames_that_are_really_played_stop_after_a_rewind
    keys = %w[f6 left left left left].each_with_index.map do |key, i|
      "#{21 + i} key_down #{key}\n#{21 + i} key_up #{key}"
    end
    write "keys.txt", [*keys, "30 key_down f6", "30 key_up f6\n"].join("\n")
    source = "def update(_dt)\n  puts Time.frame # :frame\n  System.quit if Time.frame == 22\nend\n"
    debug(source, args: %w[--input keys.txt], environment: display) { break_at :frame, logMessage: "{Time.frame}" }
    assert_equal 0, status
    assert_equal [[*1..20, *17..22]] * 2, [printed.split.map(&:to_i), printed("console").split.map(&:to_i)]
    assert_empty printed("stderr")
  end

  def test_a_stopped_window_can_be_closed
    debug GAME, :update, args: [], environment: display
    stop
    click_close_button
    assert_equal 0, status
  end

  # Sends the message that a window manager would.
  def click_close_button
    window = IO.popen(display, %w[xdotool search --sync --onlyvisible --name gmr], &:read).to_i
    library = Fiddle.dlopen("libX11.so.6")
    x = lambda do |name, *arguments|
      types = arguments.map { |it| it.is_a?(String) ? Fiddle::TYPE_VOIDP : Fiddle::TYPE_LONG }
      Fiddle::Function.new(library[name], types, Fiddle::TYPE_LONG).call(*arguments)
    end
    server = x.call("XOpenDisplay", display["DISPLAY"])
    kind, atom = %w[WM_PROTOCOLS WM_DELETE_WINDOW].map { |name| x.call("XInternAtom", server, name, 0) }
    client_message = [33, 0, 1, server, window, kind, 32, atom].pack("l!*").ljust(192, "\0")
    x.call("XSendEvent", server, window, 0, 0, client_message)
    x.call("XCloseDisplay", server)
  end
end
