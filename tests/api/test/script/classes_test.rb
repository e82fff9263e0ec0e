# Evaluates source at the top level, as loading a script again does.
def evaluate(source)
  Object.class_eval(source)
end

test "a top-level class does not reopen one from an included module" do
  evaluate "module Kit; class Crate; end; module Tools; end; end; include Kit"
  evaluate "class Crate; end; module Tools; end"
  refute_same Kit::Crate, Crate
  refute_same Kit::Tools, Tools
end

test "a subclass of Struct.new can be evaluated again" do
  evaluate "class Coin < Struct.new(:x) { def worth; 1; end }; end"
  coin = Coin.new(7)
  evaluate "class Coin < Struct.new(:x) { def worth; 2; end }; end"
  assert_equal [7, 2], [coin.x, coin.worth]
  assert_equal Coin.new(7), coin
end

test "living structs and data keep their values when the members change" do
  evaluate "class Coin < Struct.new(:x, :y); end; class Cell < Data.define(:x, :y); end"
  things = [Coin.new(1, 2), Cell.new(1, 2)]
  evaluate "class Coin < Struct.new(:y, :z, :x); end; class Cell < Data.define(:y, :z, :x); end"
  things.each { |thing| assert_equal({ y: 2, z: nil, x: 1 }, thing.to_h) }
  assert things.last.frozen?
end

test "any other change of superclass is an error" do
  evaluate "class Coin < Struct.new(:x); end"
  assert_refused("superclass mismatch") { evaluate "class Coin < Data.define(:x); end" }
  assert_refused("superclass mismatch") { evaluate "class Coin < Array; end" }
end

test "a constant is redefined without a word" do
  assert_silent { evaluate "SPEED = 1; SPEED = 2" }
  assert_equal 2, SPEED
end

test "a method sees every change to a constant that it has already read" do
  evaluate "SIZE = 1; class Box; def size; SIZE; end; end"
  box = Box.new
  seen = [box.size, box.size]
  evaluate "SIZE = 2"
  seen << box.size
  Box.const_set(:SIZE, 4)
  seen << box.size
  Box.remove_const(:SIZE)
  seen << box.size
  assert_equal [1, 1, 2, 4, 2], seen
end

test "a scoped constant follows its scope, includes and const_missing" do
  read = ->(scope) { scope::SIZE }
  base = Class.new { const_set(:SIZE, 1) }
  child = Class.new(base)
  assert_equal 1, read[child]
  child.include(Module.new.tap { |mixin| mixin.const_set(:SIZE, 2) })
  assert_equal [2, 1], [read[child], read[base]]
  calls = 0
  counting = Class.new { define_singleton_method(:const_missing) { |_name| calls += 1 } }
  assert_equal [1, 2], [read[counting], read[counting]]
end

test "a call sees every change to a method that it has already called" do
  kind = Class.new { attr_accessor :size }
  thing = kind.new
  thing.size = 1
  read = -> { Array.new(2) { thing.size }.last }
  seen = [read.call]
  kind.define_method(:size) { 2 }
  seen << read.call
  thing.define_singleton_method(:size) { 3 }
  assert_equal [1, 2, 3], seen << read.call
end

test "Data takes positions or keywords, defaults and changes" do
  point = Data.define(:x, :y) do
    def initialize(x:, y: 0)
      super
    end
  end
  assert_equal({ x: 1, y: 0 }, point.new(1).to_h)
  assert_equal point[2, 3], point.new(x: 2).with(y: 3)
  assert_equal :found, { point.new(1, 2) => :found }[point.new(1, 2)]
  assert_refused("missing keyword: :x") { point.new }
  assert_refused("unknown keyword: :z") { point.new(1).with(z: 1) }
  assert_refused("wrong number of arguments") { point.new(1, 2, 3) }
end

test "a Struct takes keywords without keyword_init" do
  assert_equal [nil, 2], Struct.new(:x, :y).new(y: 2).to_a
end

test "instance variables of a struct, array or string outlive a collection" do
  owners = Array.new(60) { |index| [Struct.new(:x).new, [], +""][index % 3] }
  owners.each_with_index { |owner, index| owner.instance_variable_set(:@tag, "tag #{index}") }
  owners.slice!(0, 30)
  GC.start
  tags = owners.map { |owner| owner.instance_variable_get(:@tag) }
  assert_equal((30...60).map { |index| "tag #{index}" }, tags)
  assert_raises(FrozenError) { owners.first.freeze.instance_variable_set(:@tag, 1) }
end

test "a missing method names its receiver" do
  { nil => "nil", 1 => "an instance of Integer", Math => "module Math", Time => "class Time" }
    .each do |receiver, words|
      error = assert_raises(NoMethodError) { receiver.wobble }
      assert_includes error.message, "undefined method 'wobble' for #{words}"
      assert_equal [receiver, :wobble], [error.receiver, error.name]
    end
end

test "pp breaks what is too wide for a line" do
  assert_output("[1, :a]\n") { pp [1, :a] }
  long = "x" * 50
  expected = "{:a=>\n  [\"#{long}\",\n   \"#{long}\"],\n :b=>1}\n"
  assert_output(expected) { pp({ a: [long, long], b: 1 }) }
end

# A table that keeps its removed entries grows in steps, by 36 KB or more over these rounds. Other
# things add a few KB once, such as code that the JIT compiles.
test "a class whose methods are removed and defined again does not grow" do
  type = Class.new
  names = Array.new(20) { |i| :"m#{i}" }
  sizes = [150, 600].map do |rounds|
    rounds.times do
      names.each { |name| type.alias_method(name, :class) }
      type.remove_method(*names)
    end
    GC.start
    System.stats[:heap_bytes]
  end
  assert_operator sizes[1] - sizes[0], :<, 20_000
end
