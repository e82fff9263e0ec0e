require_relative "../../support/debugger_case"

class SteppingTest < DebuggerTest
  CALLS = <<~RUBY.freeze
    class Hero
      def initialize
        @hp = 3 # :initialize
      end

      def hurt(amount)
        @hp -= amount # :hurt
        @hp.clamp(0, 3) # :clamp
      end
    end

    def update(_dt)
      hero = Hero.new # :new
      [1, 2].each do |amount| # :each
        hero.hurt(amount) # :call
      end
      [1, 2].map { |amount| hero.hurt(amount) } # :map
      @hero = hero # :keep
    end

    def draw
      @drawn = true # :draw
    end
  RUBY

  def test_over_goes_through_blocks_below_and_on_to_the_next_callback
    debug CALLS, :new
    stop
    break_at
    assert_equal %i[each call call map keep draw new], steps(*["next"] * 7)
  end

  def test_in_passes_over_the_engines_ruby
    debug CALLS, :new
    stop
    assert_equal %i[initialize new each call hurt clamp call call], steps(*["stepIn"] * 8)
  end

  def test_out_leaves_a_method_then_a_whole_loop_then_a_callback
    debug CALLS, :hurt
    stop
    break_at
    assert_equal %i[call map draw new], steps(*["stepOut"] * 4)
  end

  def test_a_breakpoint_ends_a_step
    debug CALLS, :call, :clamp
    stop
    request "next", threadId: 1
    assert_equal :clamp, stop
    break_at
    assert_equal 0, run_on
  end

  def test_over_stays_in_its_own_call_of_a_recursive_method
    debug <<~RUBY, :call
      def fall(n)
        return if n == 0

        fall(n - 1) # :call
        puts n # :after
      end
      fall(3)
    RUBY
    stop
    break_at
    assert_equal [[:after], "3", "1\n2\n"], [steps("next"), evaluate("n"), printed]
  end

  def test_over_follows_branches_loops_and_a_rescued_error
    debug <<~RUBY, :start
      def risky = raise("no")
      i = 0 # :start
      while i < 2 # :while
        if i == 0 # :if
          i += 1 # :then
        else
          begin
            risky # :risky
          rescue RuntimeError # :rescue
            i += 1 # :handle
          ensure
            puts i # :ensure
          end
        end
      end
      puts "done" # :done
    RUBY
    stop
    assert_equal [:while, :if, :then, :while, :if, 7, :risky, :rescue, :handle, :ensure, :while, :done],
                 steps(*["next"] * 12)
  end

  def test_steps_wait_with_a_sequence
    debug <<~RUBY, :start, args: %w[--headless --frames 30]
      def say(s)
        s.next_frame # :say
        @said = true # :said
      end

      def init
        Sequence.start do |s|
          @frames = 0 # :start
          s.wait(0.1) # :wait
          say(s) # :call
          puts "end" # :end
        end
      end

      def update(_dt)
        @frames += 1 # :update
      end
    RUBY
    stop
    assert_equal %i[wait call], steps("next", "next")
    assert_operator evaluate("@frames").to_i, :>=, 6
    assert_match(/FiberError/, refusal("evaluate", expression: "s.wait(1)", frameId: 1))
    assert_equal %i[say said end update], steps("stepIn", "stepIn", "stepOut", "next")
  end

  def test_the_stack_goes_on_into_whoever_resumed_a_fiber
    debug <<~RUBY, :inside
      outer = 1
      fiber = Fiber.new do
        outer += 1 # :inside
      end
      fiber.resume # :resume
      puts outer # :after
    RUBY
    stop
    assert_equal(%i[inside resume], stack.map { |it| place(it) })
    assert_equal "true", evaluate("fiber.alive?", frame: 2)
    assert_equal %i[after], steps("stepOut")
  end

  def test_stop_on_entry
    debug "\nputs 1 # :first\n", stopOnEntry: true
    assert_equal :first, stop("entry")
  end

  %w[off always].each do |mode|
    define_method("test_pause_stops_an_endless_loop_with_jit_#{mode}") do
      port = listen(<<~RUBY, "--jit", mode, "--frame-limit", "0")
        def spin(n)
          i = 0; while !@done; i += 1; puts "spinning" if i == n; end # :spin
        end

        def update(_dt)
          @done = (@frames = (@frames || 0) + 1) < 5
          [2, 1].sort { |a, b| spin(1000) || a <=> b }
          System.quit if @frames == 5
        end
      RUBY
      wait_until("the loop") { out.include?("spinning") }
      attach port
      request "pause", threadId: 1
      assert_equal :spin, stop("pause")
      assert_equal "true", evaluate("i >= 1000")
      evaluate "@done = true"
      assert_equal 0, run_on
    end
  end

  def test_pause_gets_through_to_a_loop_that_is_busy_with_a_condition
    debug("puts 'go'\nloop do\n  @n = 1 # :busy\nend\n") { break_at :busy, condition: "2000.times { }.nil?" }
    event "output"
    request "pause", threadId: 1
    assert_equal :busy, stop("pause")
  end

  def test_pause_stops_a_game_that_runs_no_code
    attach listen("@gold = 7\n")
    assert_equal "7", request("evaluate", expression: "@gold")[:result]
    request "pause", threadId: 1
    assert_equal "pause", event("stopped")[:reason]
    assert_equal ["between frames", "8"], [stack.first[:name], evaluate("@gold + 1")]
  end
end
