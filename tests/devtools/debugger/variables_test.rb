require_relative "../../support/debugger_case"

class VariablesTest < DebuggerTest
  GAME = <<~'RUBY'.freeze
    Point = Struct.new(:x, :y)
    class Hero
      SPEED = 4

      def initialize
        @name = "Zoë\xFF"
        @bag = { gold: 2, "keys" => [1.5, nil] }
        @home = Point.new(1, 2)
        @body = Transform2D.new(x: 3)
        @me = self
      end

      def walk(far, hidden = :outer)
        trail = (0...2500).to_a
        [10].each do |step; hidden|
          far += step # :walk
        end
        p [far, trail[2], @bag, @home.x, @body.x, $score]
      end
    end
    $score = 1
    Hero.new.walk(1) # :top
  RUBY

  def test_locals_self_and_globals
    debug GAME, :walk
    stop
    assert_equal({ "self" => "#<Hero>", "step" => "10", "hidden" => "nil", "far" => "1",
                   "trail" => "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, ... 2490 more]" }, values(scope("Locals")))
    assert_equal ":outer", values(scope("Locals", frame: 2))["hidden"]
    assert_equal(["block in Hero#walk", "Hero#walk", "top level"], stack.map { |it| it[:name] })
    assert_equal ['"Zoë\xff"', '{:gold => 2, "keys" => [1.5, nil]}', "#<Point x=1, y=2>", "#<Hero>"],
                 values(scope("Instance variables")).values_at("@name", "@bag", "@home", "@me")
    assert_equal({ "$score" => "1" }, values(scope("Globals")))
  end

  def test_values_open_and_lists_come_in_pages
    debug GAME, :walk
    stop
    own = members(scope("Instance variables"))
    assert_equal({ "[0]" => "1.5", "[1]" => "nil" }, values(members(own["@bag"])['"keys"']))
    assert_equal ['"keys"'], values(own["@bag"], filter: "indexed", start: 1, count: 5).keys
    assert_equal({ "x" => "1", "y" => "2" }, values(own["@home"]))
    assert_equal "3.0", values(own["@body"])["x"]
    assert_equal 0, own["@name"][:variablesReference]

    trail = members(scope("Locals"))["trail"]
    assert_equal ["Array", 2500], trail.values_at(:type, :indexedVariables)
    assert_equal({ "[2499]" => "2499" }, values(trail, filter: "indexed", start: 2499, count: 100))
    assert_empty values(trail, filter: "named")
    rest = members(members(trail)["..."])
    assert_equal ["[1000]", 1001, "500 more"], [rest.keys.first, rest.size, rest["..."][:value]]
  end

  def test_what_is_set_is_what_the_game_goes_on_with
    debug GAME, :walk
    stop
    locals = scope("Locals")
    own = members(scope("Instance variables"))
    set = lambda do |holder, name, value|
      request("setVariable", variablesReference: holder[:variablesReference], name: name, value: value)[:value]
    end
    assert_equal "100", set.call(locals, "far", "step * 10")
    set.call(members(locals)["trail"], "[2]", "'two'")
    set.call(own["@bag"], ":gold", "SPEED")
    set.call(own["@home"], "x", "5")
    set.call(own["@body"], "x", "6")
    set.call(scope("Globals"), "$score", "7")
    assert_match(/TypeError/, assert_raises(Refused) { set.call(own["@body"], "x", ":no") }.message)
    assert_match(/cannot be set/, assert_raises(Refused) { set.call(locals, "self", "1") }.message)
    assert_match(/no variable named/, assert_raises(Refused) { set.call(locals, "near", "1") }.message)
    assert_equal 0, run_on
    assert_equal assert_ran(play("p [110, 'two', { gold: 4, 'keys' => [1.5, nil] }, 5, 6.0, 7]")).out, printed
  end

  def test_evaluation_is_in_the_chosen_frame_and_keeps_its_variables
    debug GAME, :walk
    stop
    assert_equal ["nil", ":outer", "main"],
                 [evaluate("hidden"), evaluate("hidden", frame: 2), evaluate("self", frame: 3)]
    evaluate "made = far + SPEED; far = 20; puts 'hello'"
    assert_equal %W[5 hello\n], [evaluate("made"), printed]
    assert_equal({ "[0]" => "20" }, values(request("evaluate", expression: "[far]", frameId: 1)))
    run_on
    assert_match(/^\[30,/, printed)
  end

  def test_a_bad_evaluation_does_not_hurt_the_game
    debug GAME, :walk, args: %w[--headless --frames 1 --collector steps]
    stop
    { "fra" => /NoMethodError|NameError/, "1 +" => /SyntaxError/, "raise 'no'" => /RuntimeError: no/,
      "return 1" => /Error/, "break" => /Error/, "throw :out" => /Error/, "Fiber.yield" => /FiberError/,
      "def deep = deep; deep" => /SystemStackError/, "loop { far += 0 }" => /stopped after 2 seconds/ }
      .each { |code, message| assert_match message, refusal("evaluate", expression: code, frameId: 1), code }
    assert_equal "1", evaluate("Hero.new.walk(0); GC.start; far")
    assert_equal 0, run_on
    assert_match(/^\[11, 2,/, printed)
  end

  def test_an_evaluation_may_fill_the_heap
    debug "System.heap_limit = 30_000_000\nname = 'x' # :here\nputs System.heap_limit\n", :here
    stop
    assert_match(/NoMemoryError/, refusal("evaluate", expression: "$a = []; loop { $a << 'x' * 100_000 }", frameId: 1))
    assert_match(/more\]/, values(scope("Globals"))["$a"])
    evaluate "$a = nil; GC.start"
    assert_equal [0, "30000000\n"], [run_on, printed]
  end

  def test_an_inspect_is_used_if_it_works
    debug <<~RUBY, :here
      class Good; def inspect = "good"; end
      class Bad; def inspect = raise("no"); end
      class Bare < BasicObject; end
      ring = []
      ring << ring
      all = [Good.new, Bad.new, Bare.new, ring, Vec2.new(1, 2), 2**70, 1..2, Good]
      all # :here
    RUBY
    stop
    assert_equal ["good", "#<Bad>", "#<Bare>", "[[[... 1 more]]]", "Vec2(1.0, 2.0)", (2**70).to_s, "1..2", "Good"],
                 values(members(scope("Locals"))["all"]).values
  end
end
