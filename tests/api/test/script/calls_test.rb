# The VM has a quick path for a call that it has made before, so each of these runs several times.
def thrice(&block)
  results = Array.new(3, &block)
  assert_equal [results.first] * 3, results
  results.first
end

test "break, next and return leave each" do
  assert_equal(2, thrice { [1, 2, 3].each { |number| break number if number == 2 } })
  assert_equal([1, 2], thrice { [1, 2].each { |number| next if number == 1 } })
  assert_equal(1, thrice { -> { [1, 2].each { |number| return number if number.odd? } }.call })
end

test "a fiber yields from inside each and &:name" do
  talker = Struct.new(:word) do
    def speak
      Fiber.yield word
    end
  end
  fiber = Fiber.new { %w[a b c].map { |word| talker.new(word) }.each(&:speak).size }
  assert_equal ["a", "b", "c", 3], Array.new(4) { fiber.resume }
end

test "a backtrace passes through each, &:name and new" do
  source = <<~RUBY
    def fuse
      [Class.new {
        def initialize = raise("bang")
      }].each(&:new)
    end
  RUBY
  instance_eval(source, "bomb.rb", 1)
  lines = thrice { assert_raises(RuntimeError) { fuse }.backtrace.first(2) }
  assert_equal(%w[bomb.rb:3 bomb.rb:4], lines.map { |line| line[/\A[^:]+:\d+/] })
end

test "&:name reaches method_missing and checks its arguments" do
  ghost = Class.new { define_method(:method_missing) { |name, *| name } }.new
  assert_equal([:boo], thrice { [ghost].map(&:boo) })
  thrice { assert_raises(ArgumentError) { [1].each(&:gcd) }.class }
end

test "each takes lambdas and methods" do
  seen = []
  thrice { [1].each(&->(number) { seen << number }).each(&seen.method(:push)) }
  assert_equal [1] * 6, seen
end

test "locals start as nil in every call" do
  read = lambda do |set|
    value = :set if set
    value
  end
  assert_equal([:set, nil], thrice { [read[true], read[false]] })
end

test "attribute methods mind unset variables and frozen objects" do
  thing = Class.new { attr_accessor :size }.new
  assert_nil(thrice { thing.size })
  assert_equal(5, thrice { thing.size = 5 })
  thing.freeze
  thrice { assert_raises(FrozenError) { thing.size = 6 }.class }
end

test "objects stored in old objects outlive collections" do
  holder = Class.new { attr_accessor :item }.new
  list = [nil, nil]
  500.times do |index|
    holder.item = "item #{index}"
    list[0] = "entry #{index}"
    10.times { Object.new }
    assert_equal ["item #{index}", "entry #{index}"], [holder.item, list[0]]
  end
end

test "arithmetic leaves its quick path at the edges" do
  most = 9_223_372_036_854_775_807
  seven = 7
  assert_equal %w[9223372036854775808 64563604257983430649 -9223372036854775814],
               [most + 1, most * seven, -most - seven].map(&:to_s)
  assert_raises(ZeroDivisionError) { seven / 0 }
  assert_equal [-4, 3.5, Float::INFINITY], [-seven / 2, seven / 2.0, seven / 0.0]
end

test "a keyword's default sees the keywords before it" do
  sized = Class.new do
    def depth
      9
    end

    def size(w:, h: w * 2, all: [1, 2].map { |n| n * h }, depth: self.depth)
      [w, h, all, depth]
    end
  end
  assert_equal [3, 6, [6, 12], 9], sized.new.size(w: 3)
  assert_equal 2, ->(a: 1, b: a + 1) { b }.call
end
