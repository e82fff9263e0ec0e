require_relative "../../support/debugger_case"

class BreakpointsTest < DebuggerTest
  COUNTER = <<~RUBY.freeze
    # :comment
    def count(n, by = 1, label: "n") # :def
      total = 0 # :first
      n.times do |i|
        total += by # :add
      end
      total
    end

    def update(_dt)
      puts count(5) # :call
    end
    # :last
  RUBY

  def test_the_clients_own_scenario_hits_a_breakpoint
    script COUNTER
    connect
    client "hitBreakpoint", { program: folder, args: ["--headless"] },
           { path: path("game/scripts/main.rb"), line: line_of(:add) }
    assert_equal([["block in count", :add], ["count", 4], ["update", :call]], stack.map { |it| [it[:name], place(it)] })
  end

  def test_a_breakpoint_moves_to_the_next_line_with_code
    debug(COUNTER) do
      placed = break_at(:comment, :def, :add, :last)
      assert_equal([[true, 3], [true, 3], [true, 5], [false, 13]], placed.map { |it| it.values_at(:verified, :line) })
      assert_equal "there is no code from this line on", placed.last[:message]
    end
    assert_equal %i[first add add], [stop, continue, continue]
    break_at
    assert_equal 0, run_on
    assert_equal "5\n5\n5\n", printed
  end

  def test_a_breakpoint_that_cannot_be_hit_says_why
    write "other.rb", "puts 1\n"
    script "def broken(\n", "broken.rb"
    debug(COUNTER) do
      assert_match(/syntax error/, break_at(1, file: "broken.rb").first[:message])
      assert_match(/not one of the game's scripts|no such file/i, break_at(1, file: "missing.rb").first[:message])
      assert_match(/a hit count is a number/, break_at(:add, hitCondition: "often").first[:message])
      break_at 1, file: "../../other.rb"
    end
    assert_match(/not one of the game's scripts/, event("breakpoint")[:breakpoint][:message])
    assert_equal 1, status
  end

  def test_conditions_and_hit_counts
    debug(COUNTER) { break_at :add, condition: "i == 3 && label == 'n'" }
    assert_equal [:add, "[3, 3]"], [stop, evaluate("[i, total]")]
    break_at :add, hitCondition: "% 4"
    assert_equal(%w[2 1], Array.new(2) { continue && evaluate("i") })
    break_at :add, hitCondition: "2", condition: "i > 2"
    assert_equal [:add, "4"], [continue, evaluate("i")]
    assert_equal 0, run_on
  end

  def test_a_condition_that_fails_stops_and_says_so
    debug(COUNTER) { break_at :add, condition: "totl > 1" }
    assert_equal :add, stop
    assert_match(/The condition at .*main.rb:5 failed.*totl/, printed("console"))
  end

  def test_a_condition_may_be_about_a_block_on_its_line
    debug("[1, 2, 3].each { |n| puts n } # :each\n") { break_at :each, condition: "n == 2" }
    assert_equal [:each, "1\n"], [stop, printed]
    assert_equal 0, run_on
  end

  def test_a_log_point_prints_and_goes_on
    debug(COUNTER, args: %w[--headless --frames 1]) do
      break_at :add, logMessage: "{label}: \#{[i, { a: total }]} {1 / 0} {", condition: "i == 1"
    end
    assert_equal 0, status
    assert_equal "n: [1, {:a => 1}] (ZeroDivisionError: divided by 0) {\n", printed("console")
  end

  # A trap is written over the first opcode of a line.
  def test_a_game_does_the_same_with_a_trap_on_every_line
    names = Array.new(300) { |i| "  x += :s#{i}.size\n" }.join
    source = <<~RUBY
      def wide(x = -1, *rest, a:, b: [
        7
      ], **more)
      #{names}
        :s299
        x + b[0]
      ensure
        puts a
      end
      p wide(a: 0), method(:wide).arity, method(:wide).parameters
      i = 3
      while true
        i -= 1
        break if i == 0
        begin
          raise "no" if i == 1
        rescue => e
          p e
        end
      end
      for a, b in [[1, 2]]
        p(a,
          b)
      end
    RUBY
    expected = assert_ran(play(source)).out
    debug(source) { break_at(*1..source.lines.size, condition: "false") }
    assert_equal [0, expected], [status, printed]
  end

  def test_a_script_that_is_required_later_has_its_breakpoints
    script "def later\n  :here # :inside\nend\n", "later.rb"
    debug("def update(_dt)\n  require 'later'\n  later\nend\n", program: "game/scripts/main.rb") do
      break_at :inside, file: "later.rb"
    end
    assert_equal :inside, stop
  end

  def test_a_client_may_count_lines_from_zero_and_reach_the_game_by_a_link
    script COUNTER
    File.symlink(path("game"), path("link"))
    connect
    request "initialize", linesStartAt1: false
    placed = request("setBreakpoints", source: { path: path("link/scripts/main.rb") }, breakpoints: [{ line: 4 }])
    assert_equal 4, placed[:breakpoints].first[:line]
    request "launch", args: ["--headless"]
    request "configurationDone"
    event "stopped"
    assert_equal [4, path("link/scripts/main.rb")], [stack.first[:line], stack.first[:source][:path]]
  end

  HOT = <<~RUBY.freeze
    def twice(n)
      n * 2 # :twice
    end

    def update(_dt)
      @sum = 0
      200.times { |i| @sum += twice(i) }
      raise "wrong sum" unless @sum == 39_800
      puts "hot" if (@frames = (@frames || 0) + 1) == 200
    end
  RUBY

  %w[on always].each do |mode|
    define_method("test_compiled_code_stops_and_is_compiled_again_with_jit_#{mode}") do
      port = listen(HOT, "--jit", mode)
      wait_until("hot code") { out.include?("hot") }
      attach port, :twice
      assert_equal :twice, stop
      compilations = evaluate("System.stats[:jit_compilations]").to_i
      assert_operator compilations, :>, 0
      assert_equal(["twice", "block in update", "update"], stack.map { |it| it[:name] })
      assert_equal evaluate("n"), evaluate("i", frame: 2)
      evaluate "$before = #{compilations}"
      evaluate "def draw = (System.quit if System.stats[:jit_compilations] > $before)"
      request "disconnect"
      assert_equal 0, exit_status, err
    end
  end
end
