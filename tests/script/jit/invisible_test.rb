require_relative "../../support/cli_case"

# What a game could notice of the JIT, where the generated programs do not look.
class InvisibleTest < CliTest
  # Each program's result is checked in every mode, and under `always` it must really have been compiled.
  # Whether `on` gets that far in a short run depends on the clock.
  def assert_prints(expected, source, *options)
    script "#{source}\nputs System.stats[:jit_compilations] > 0"
    { "off" => "false", "on" => nil, "always" => "true" }.each do |mode, compiled|
      result = play(nil, "--jit", mode, *options)
      assert_ran result
      assert_equal [*expected, compiled || result.lines.last], result.lines, "--jit #{mode}"
    end
  end

  def assert_same_in_each_mode(source)
    script source
    expected, *others = %w[off on always].map { |mode| assert_ran(play(nil, "--jit", mode)).out }
    refute_empty expected
    others.each { |actual| assert_equal expected, actual }
  end

  def test_an_endless_loop_in_inlined_code_meets_the_frame_limit_at_its_own_line
    script <<~RUBY
      def spin(count)
        count += 0 while count > 500
      end
      def update(_dt); 1000.times { |count| spin(count) }; end
    RUBY
    result = play(nil, "--frame-limit", "0.3", "--jit", "always")
    assert_match(/main.rb:2: .*FrameTimeout.*main.rb:2:in spin.*main.rb:4:in update/m, result.err)
  end

  def test_the_profiler_charges_a_method_that_was_inlined
    script <<~RUBY
      def work(x); #{'x = Math.sin(x) + 1; ' * 12}end
      def update(_dt); 20_000.times { work(1.0); work(2.0) }; end
    RUBY
    result = play(nil, "--profile", frames: 60)
    assert_match(/^ +\d+\.\d% +\d+\.\d% +work /, result.out + result.err)
  end

  def test_what_inlined_code_starts_belongs_to_its_own_self
    assert_prints ["[200, 100]"], <<~RUBY
      class Bomb
        def arm; @timer = Timer.after(1) {}; end
        def armed?; @timer.active?; end
      end
      bombs = Array.new(200) { Bomb.new }
      bombs.each { |bomb| bomb.arm }
      before = bombs.count(&:armed?)
      bombs.first(100).each { |bomb| GMR.destroy(bomb) }
      p [before, bombs.count(&:armed?)]
    RUBY
  end

  def test_recursion_ends_at_one_depth
    script <<~RUBY
      def down(depth); $depth = depth; [1].each { down(depth + 1) }; end
      2.times { begin; down(0); rescue SystemStackError; p $depth; end }
    RUBY
    depths = %w[off on always].flat_map { |mode| play(nil, "--jit", mode).lines }
    assert_equal [depths[0]] * 6, depths
    assert_operator depths[0].to_i, :>, 10_000
  end

  def test_a_loop_that_only_allocates_meets_the_memory_limit
    assert_prints ["full"], <<~RUBY, "--frame-limit", "0"
      Link = Struct.new(*("a".."p").map(&:to_sym))
      def fill
        ballast = Array.new(62) { "x" * (16 << 20) }
        chain = nil
        chain = Link.new(chain) while ballast
      rescue NoMemoryError
        ballast = chain = nil
        GC.start
        puts "full"
      end
      fill
    RUBY
  end

  def test_a_block_that_escapes_keeps_its_variables_and_cannot_break
    assert_prints ["[1, 2, 499]", "500"], <<~RUBY
      def keep(&block); block; end
      def counter(start); count = start; keep { count += 1 }; end
      counters = Array.new(500) { |index| counter(index) }
      p [counters[0].call, counters[0].call, counters[498].call]
      p(500.times.count { keep { break }.call rescue LocalJumpError })
    RUBY
  end

  def test_bindings_reach_the_variables_of_compiled_frames
    assert_prints ['["s", 3.5, 7]'], <<~RUBY
      def meddle(&block); block.binding.local_variable_set(:x, "s") if $now; end
      def by_block; x = 1; meddle {}; x; end
      def by_eval; x = 1; eval("x = 3.5") if $now; x; end
      def by_binding; x = 7; y = binding; y.local_variable_get(:x); end
      p Array.new(300) { |index| $now = index == 299; [by_block, by_eval, by_binding] }.last
    RUBY
  end

  def test_comparable_objects_are_equal_by_their_order
    assert_prints ["[300, 0, 300, 300]"], <<~RUBY
      class Rank
        include Comparable
        attr_reader :level, :asked
        def initialize(level); @level = level; @asked = 0; end
        def <=>(other); @asked += 1; level ? level <=> other.level : super(other); end
      end
      p [300.times.count { Rank.new(1) == Rank.new(1) }, 300.times.count { Rank.new(1) != Rank.new(1) },
         300.times.count { Rank.new(2) === Rank.new(2) }, 300.times.sum { (one = Rank.new(nil)) == Rank.new(1); one.asked }]
    RUBY
  end

  def test_a_splat_is_a_copy_and_meets_each_kind_of_parameter
    assert_same_in_each_mode <<~RUBY
      def rest(a, *more, &block) = (more << 0; [a, more, block&.call])
      takers = [proc { |a, b| [a, b] }, proc { |a,| a }, proc { |a, *b| [a, b] }, proc { |*a| a << 1 }, proc { 7 },
                ->(a, b) { b }, ->(*a) { a }, proc { |a, b = 2, k: 3| [a, b, k] }, :inspect.to_proc, method(:rest)]
      lists = [[], [1], [1, 2], [[1, 2, 3]], [[1]], [1, { k: 4 }], [*1..14], [*1..40], nil, 5, { a: 1 }]
      8.times do
        takers.product(lists) { |taker, list| p((taker.call(*list) rescue $!), list) }
        lists.each { |list| p((rest(*list) { 9 } rescue $!), [*list].equal?(list)) }
      end
    RUBY
  end

  def test_stored_blocks_share_their_variables_with_whatever_else_has_them
    assert_same_in_each_mode <<~RUBY
      def pair(count) = [-> { count += 1 }, proc { |by| [1].each { count *= by } }, -> { count }]
      def own(start)
        count = start
        @kept = -> { count += 1 }
        @deep = -> { -> { count -= 3 } }.call
        count *= 2
        [@kept.call, count += 1, @deep.call, count]
      end
      def around(step, total = 0)
        add = proc { total += step }
        proc { before = total; add.call; [before, total] }
      end
      raise_it, scale, read = pair(1)
      walker = around(0.5)
      200.times { |i| p [raise_it.call, scale.call(i == 150 ? 0.5 : 1), read.call, own(i), walker.call] }
    RUBY
  end

  # Each `look` makes a real call inside an inlined block, whose Proc is used again unless it gets out.
  def test_a_block_that_gets_out_by_any_way_is_not_used_again
    assert_same_in_each_mode <<~RUBY
      def look(list) = list.sort.size
      def by_global(out, &block) = (yield; $kept << block if out)
      def by_return(out, &block) = (yield; out ? block : nil)
      def by_inner(out) = (yield; $kept << proc { yield } if out)
      def by_nesting(out) = [1].each { yield; $kept << proc { yield } if out }
      def by_yield(out, &block) = yield(out && block)
      def by_loop(out, &block) = (last = nil; 2.times { yield; last = block if out }; $kept << last)
      def by_enumerator(out, &block) = (yield; $kept << block.curry if out)
      def by_binding(out, name) = (x = out; [1].each { look([1]) }; $kept << send(name) if out)
      def round(i, out)
        by_global(out) { look([i]) + i }
      end
      def each_way(i, out)
        [-> { round(i, out) }, -> { x = i; $kept << by_return(out) { look([x]) + x } },
         -> { x = -i; by_inner(out) { look([x]) + x } }, -> { x = i * 2; by_nesting(out) { look([x]) + x } },
         -> { x = i * 3; by_yield(out) { |own| $kept << own; look([x]) + x } },
         -> { x = i * 4; by_loop(out) { look([x]) + x } }, -> { x = i * 5; by_enumerator(out) { look([x]) + x } }]
      end
      $kept = []
      300.times { |i| each_way(i, i > 100 && i % 7 == 0).each(&:call) }
      GC.start
      p $kept.select(&:itself).map(&:call)
      $kept = []
      300.times { |i| by_binding(i % 50 == 0, :binding) }
      p $kept.map { |it| it.local_variable_get(:x) }
    RUBY
  end

  def test_blocks_in_recursion_leave_little_garbage
    script <<~RUBY
      Tree = Struct.new(:kids) do
        def count = kids.inject(1) { |sum, kid| sum + kid.count }
        def visit(depth) = kids.each { |kid| kid.visit(depth + 1) }
      end
      def grow(depth) = Tree.new(Array.new(depth == 0 ? 0 : 3) { grow(depth - 1) })
      tree = grow(6)
      20.times { tree.visit(0) }
      GC.start
      GC.disable
      before = System.stats[:heap_bytes]
      20.times { tree.visit(0) }
      p tree.count, System.stats[:heap_bytes] - before < 100_000
    RUBY
    assert_equal %w[1093 true], play(nil, "--jit", "always").lines
  end

  def test_a_stored_block_keeps_its_own_scope
    assert_same_in_each_mode <<~'RUBY'
      SIZE = 0
      module Big; SIZE = 9; def self.block = proc { |x| [1].map { x + SIZE } }; end
      class Base; def name(x) = x + 1; end
      class Small < Base
        def name(x) = proc { |y| [super(y), block_given?, self.class, SIZE, __method__, (yield if block_given?)] }
        def finder = proc { |x| [x].each { return x if x % 50 == 0 }; x }
        def breaker = proc { |x| x % 50 == 0 ? break : x }
        define_method(:made) { |x| [x].each { return block_given? if x.odd? }; SIZE }
      end
      def use(block, x) = (block.call(x) rescue [$!.class, $!.backtrace])
      small = Small.new
      blocks = [Big.block, small.name(1), small.name(1) { 4 }, small.finder, small.breaker, ->(x) { return 1 / (x - 170) }]
      200.times do |i|
        Small.const_set(:SIZE, 2) if i == 100
        Big.send(:remove_const, :SIZE) if i == 120
        p blocks.map { |block| use(block, i) }, small.made(i) { 1 }
      end
    RUBY
  end

  def test_stored_blocks_whose_code_comes_and_goes
    assert_prints ["true"], <<~'RUBY'
      def use(block) = block.call(1)
      p(100.times.all? do |round|
        block = eval("->(x) { x + #{round} }")
        GC.start
        Array.new(60) { use(block) }.uniq == [round + 1]
      end)
    RUBY
  end

  def test_structs_and_data_are_made_and_matched_as_ever
    assert_same_in_each_mode <<~RUBY
      Spot = Data.define(:x, :y)
      Named = Struct.new(:x, :y, keyword_init: true)
      Either = Struct.new(:x, :y)
      Listed = Struct.new(:x, :y, keyword_init: false)
      def try = (yield rescue $!.message)
      def match(it)
        case it
        in { x: 0, z: } then :never
        in { x: 1, y: } then y
        in [x, 2] then x
        in { y:, **rest } then rest
        end
      end
      120.times do |i|
        Spot.define_method(:initialize) { |x:, y: 7| super(x: -x, y: y) } if i == 80
        Either.define_method(:deconstruct_keys) { |_keys| { x: 1, y: :own } } if i == 100
        made = [Spot.new(i % 3, 2), Spot.new(y: 1, x: i), Spot[1, i].with(y: 0.5), Named.new(y: i), Either.new(y: 2, x: i),
                Either.new(1), Listed.new(x: 1)]
        p made, made.map(&:frozen?), made.map { |it| match(it) }
        p try { Spot.new(1) }, try { Spot.new(x: 1, z: 2) }, try { Named.new(1) }, try { Either.new(z: 1) },
          try { Spot.new(1, 2).with(z: 1) }, try { Spot.new(1, 2).x(3) }, try { Either.allocate.to_a }
      end
    RUBY
  end

  def test_a_name_that_varies_is_sent_as_ever
    assert_same_in_each_mode <<~RUBY
      class Walker
        def idle(*) = block_given? ? yield : caller(0, 2)
        private def secret(x) = x
        def method_missing(name, *) = name == :ghost ? :boo : super
      end
      8.times do
        [:idle, :secret, :ghost, :nothing, "idle", :frozen?, :itself, 3].each do |name|
          p((Walker.new.send(name, 1) rescue $!.class), (Walker.new.public_send(name, 1) { 2 } rescue $!.class))
        end
      end
    RUBY
  end

  def test_a_symbols_proc_adds_no_frame_at_a_call_that_meets_many_classes
    assert_same_in_each_mode <<~RUBY
      callables = Array.new(8) { Class.new { def call(x) = x }.new } << :abs.to_proc
      60.times { callables.product([-1, nil]) { |it, value| p((it.call(value) rescue $!.backtrace)) } }
    RUBY
  end

  def test_a_backtrace_ends_in_the_games_own_code
    assert_prints ['["game/scripts/main.rb:2"]'], <<~RUBY
      500.times { |x| x * 2 }
      p caller(0)
    RUBY
  end

  def test_respond_to_follows_each_change
    assert_same_in_each_mode <<~RUBY
      class Duck; end
      duck = Duck.new
      p(Array.new(60) do |i|
        Duck.define_method(:quack) { 1 } if i == 10
        Duck.send(:private, :quack) if i == 20
        Duck.remove_method(:quack) if i == 30
        Duck.define_method(:respond_to_missing?) { |*| true } if i == 40
        duck.define_singleton_method(:respond_to?) { |*| false } if i == 50
        duck.respond_to?(:quack)
      end)
    RUBY
  end

  def test_a_throw_finds_its_catch
    assert_prints ["[44850, 300]"], <<~RUBY
      def find(index); catch(:found) { catch(:other) { 3.times { throw :found, index } } }; end
      p [300.times.sum { |index| find(index) }, 300.times.count { catch { |tag| throw tag, true } }]
    RUBY
  end

  def test_each_call_has_its_own_last_match_and_current_error
    assert_prints ['["299", "x", nil]'], <<~'RUBY'
      def inner; "x" =~ /(x)/; $1; end
      def outer(text); text =~ /(\d+)/; other = inner; [$1, other, $!]; end
      p Array.new(300) { |index| (raise "no" rescue 0); outer("a#{index}") }.last
    RUBY
  end

  def test_a_method_that_is_redefined_inside_a_loop_takes_effect_in_that_loop
    assert_prints ["1100"], <<~RUBY
      class Coin; def worth; 1; end; end
      coin = Coin.new
      total = 0
      600.times { |index| (def coin.worth; 6; end) if index == 500; total += coin.worth }
      p total
    RUBY
  end

  def test_a_private_method_stays_private_once_the_call_is_hot
    assert_prints ["[400, 100]"], <<~RUBY, "--strict"
      class Safe; def open; true; end; end
      safe = Safe.new
      opened = Array.new(500) { |index| Safe.send(:private, :open) if index == 400; (safe.open rescue false) }
      p opened.partition(&:itself).map(&:size)
    RUBY
  end

  def test_one_block_serves_as_a_proc_a_lambda_and_a_method_of_many_classes
    assert_prints ["[45, 45]"], <<~RUBY
      body = proc { |x| x + self.class::BONUS + super() }
      base = Class.new { def score; 0; end }
      objects = Array.new(10) { |index| Class.new(base) { const_set(:BONUS, index); define_method(:score, &body) }.new }
      shared = proc { @value }
      objects.each_with_index { |object, index| object.instance_variable_set(:@value, index) }
      p Array.new(100) { [objects.sum { |object| object.score(0) }, objects.sum { |it| it.instance_eval(&shared) }] }.last
    RUBY
  end

  def test_bound_methods_still_refuse_what_they_did
    assert_prints ["Transform2D#x=: ArgumentError", "Vec2#/: ArgumentError", "299.0"], <<~'RUBY'
      place = Transform2D.new
      def refusal; yield; rescue => e; puts "#{e.message[/\S+/]} #{e.class}"; end
      refusal { 400.times { |index| place.x = index < 300 ? index * 1.0 : Float::NAN } }
      refusal { 400.times { |index| Vec2.new(1, 2) / (300.0 - index) } }
      p place.x
    RUBY
  end

  def test_code_memory_stays_flat_while_methods_and_classes_come_and_go
    script <<~'RUBY'
      bytes = Array.new(1000) do |round|
        eval("class Spinner; def spin(x); x + #{round}; end; end")
        objects = [Spinner.new, Class.new(Spinner).new]
        raise "stale" unless Array.new(4) { |index| objects[index % 2].spin(1) }.uniq == [round + 1]
        System.stats[:jit_bytes]
      end
      p bytes.last(500).max <= 2 * bytes.first(500).max, System.stats[:jit_compilations] > 1000
    RUBY
    assert_equal %w[true true], play(nil, "--jit", "always", "--frame-limit", "0").lines
  end

  # prctl(PR_SET_MDWE) keeps a process from making any page executable.
  def test_where_the_system_refuses_generated_code_the_interpreter_runs
    skip "The system call's number is that of Linux on x86-64." unless RUBY_PLATFORM.start_with?("x86_64-linux")
    script "p [100_000.times.sum { |x| x * 2 }, System.stats[:jit_compilations]]"
    refusing = "(syscall(157, 65, 1, 0, 0, 0) rescue exit 77); exec(*ARGV)"
    out, status = Open3.capture2("ruby", "-W0", "-e", refusing, GMR, "run", folder, "--headless", "--frames", "1")
    skip "This needs Linux 6.3." if status.exitstatus == 77
    assert_equal "[9999900000, 0]\n", out
  end

  def test_an_unknown_mode_is_refused
    assert_match(/--jit.*off.*on.*always/, play("", "--jit", "sometimes").err)
  end
end
