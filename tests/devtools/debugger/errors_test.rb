require_relative "../../support/debugger_case"

class ErrorsTest < DebuggerTest
  GAME = <<~RUBY.freeze
    module Game
      class Lost < StandardError; end

      def self.lose(what)
        raise Lost, what # :raise
      end

      def self.divide(n)
        zero = 0
        n / zero # :divide
      rescue Game::Lost, ArgumentError
        puts "never"
      ensure
        puts "ensure"
      end
    end

    def update(_dt)
      begin
        Game.lose("a life")
      rescue TypeError, Game::Lost
        puts "rescued"
      end
      Game.lose("time") rescue nil
      defined?(Nothing::Here)
    end

    def draw
      UI.draw { loop { Game.divide(6) } } # :draw
    end
  RUBY

  def test_an_uncaught_error_stops_once_with_its_frames_alive
    debug GAME
    assert_equal :divide, stop("exception")
    assert_equal ["rescued\n", "[6, 0]"], [printed, evaluate("[n, zero]")]
    assert_equal(["Game.divide", "block in draw", "block in draw", "draw"], stack.map { |it| it[:name] })
    assert_equal({ exceptionId: "ZeroDivisionError", description: "divided by 0", breakMode: "unhandled" },
                 request("exceptionInfo", threadId: 1))
    assert_match(/divided by 0/, values(scope("Locals"))["(error)"])
    assert_equal 1, run_on
    assert_equal "rescued\nensure\n", printed
    assert_match(/main.rb:10.*divided by 0/m, printed("stderr"))
  end

  def test_all_errors
    debug(GAME.sub(/^.*defined.*$/, "")) { request "setExceptionBreakpoints", filters: ["all"] }
    assert_equal [:raise, '"a life"'], [stop("exception"), evaluate("what")]
    assert_equal "always", request("exceptionInfo", threadId: 1)[:breakMode]
    assert_equal [21], steps("next")
    assert_equal %i[raise divide], [continue("exception"), continue("exception")]
    assert_equal 1, run_on
  end

  def test_no_errors
    debug(GAME) do
      assert_match(/uncaught/, refusal("setExceptionBreakpoints", filters: ["uncought"]))
      request "setExceptionBreakpoints", filters: []
    end
    assert_equal 1, status
  end

  def test_an_error_that_is_raised_again_stops_there
    debug "begin\n  Integer('x')\nrescue ArgumentError\n  raise # :again\nend\n"
    assert_equal :again, stop("exception")
  end

  def test_an_error_of_the_engine_in_a_sequence
    debug "def init\n  Sequence.start do |s|\n    s.next_frame\n    Texture.load('none.png') # :load\n  end\nend\n"
    assert_equal :load, stop("exception")
    assert_match(/none.png/, request("exceptionInfo", threadId: 1)[:description])
    assert_equal 1, run_on
  end

  def test_endless_recursion_can_be_looked_at
    debug "def fall(n, x = 0.5)\n  fall(n + 1) # :fall\nend\nfall(0)\n"
    assert_equal :fall, stop("exception")
    assert_operator request("stackTrace", threadId: 1, levels: 1)[:totalFrames], :>, 10_000
    locals = values(scope("Locals"))
    assert_equal [true, "0.5"], [locals["n"].to_i > 10_000, locals["x"]]
    assert_equal 1, run_on
  end

  def test_the_frame_limit_stops_a_loop_but_does_not_count_a_stop
    debug "def update(_dt)\n  i = 0 # :start\n  200.times { i += 1 }\n  loop { i += 1 } # :loop\nend\n",
          :start, args: %w[--headless --frame-limit 0.3]
    stop
    sleep 0.6
    assert_equal :loop, continue("exception")
    assert_equal %w[FrameTimeout true], [request("exceptionInfo", threadId: 1)[:exceptionId], evaluate("i > 200")]
    assert_equal 1, run_on
    assert_match(/limit of 0.3 seconds/, printed("stderr"))
  end
end
