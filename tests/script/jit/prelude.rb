# What every generated program has. It runs in gmr.
LIMIT = 10
NUMBERS = [3, 1.5, 4].freeze
Pair = Struct.new(:left, :right)
Spot = Data.define(:x, :y)
STORED = [->(value) { value * LIMIT }, proc { |value, other| other || value }, :abs.to_proc].freeze

class Oops < StandardError; end

module Shapes
  SCALE = 2
end

class Object
  # A small number that depends on a value.
  def hash_of
    is_a?(Numeric) ? self : inspect.size
  end
end

class Point
  attr_accessor :x, :y

  def initialize(x, y)
    @x = x
    @y = y
  end

  def +(other)
    Point.new(@x + other.x, @y + other.y)
  end
end

class Base
  attr_accessor :value

  def initialize(value)
    @value = value
  end

  def scaled(amount, by: 2)
    (@value - amount) / by
  end

  def method_missing(name, *arguments)
    name == :ghost ? arguments[0] : super
  end

  def respond_to_missing?(name, _all)
    name == :ghost
  end
end

module Mixed
  def scaled(amount, by: LIMIT)
    super(amount + 1, by: by) - 1
  end
end

class Leaf < Base
  def initialize(value)
    @first = true
    super
  end
end

class Twig < Base
  include Mixed
end

class Subject
  attr_reader :things, :notes

  def initialize
    @total = 0
    @other = Leaf.new(2)
    @things = [Base.new(1), Twig.new(2.5)]
    @kept = ->(value) { value }
    @notes = []
    @place = Transform2D.new
  end

  def note(value)
    @notes << value if @notes.size < 20
  end

  def options(first, second = 2, *rest, extra: 0.25)
    first - second + rest.size + extra
  end

  def twice(value)
    yield(value)
    yield(value)
  end

  def guarded
    yield
  rescue StandardError
    -3
  end

  def closing
    yield
  ensure
    @closed = true
  end

  def pause(value)
    Fiber.yield(value)
  rescue FiberError
    value
  end

  def depth(count, value)
    count == 0 ? value : depth(count - 1, value) + 1
  end

  def walk(depth, &block)
    depth == 0 ? yield(depth) : [1, 2].sum { |step| walk(depth - 1, &block).hash_of + step }
  end

  def keep(wanted, &block)
    @block = block if wanted
    yield
  end

  calls = 0
  define_method(:tally) { |value| (calls = (calls + 1) % 5) + value }

  def reset
    @total = $global = 1 # rubocop:disable Style/GlobalVars
    @late &&= 2
    @block = -> { 6 }
    @place.x = 1
    @notes = []
    [@other, *@things].each { |thing| thing.value = 3 unless thing.frozen? }
  end
end

# Calls each method again and again: first with one kind of number, and then with stranger and stranger
# values, while the classes change under it.
class Driver
  ROUNDS = 130
  ODD = [nil, false, :word, 0, -0.0, 2**62, -(2**63), 2**70, 1e300, Float::NAN, Float::INFINITY, -7].freeze
  KINDS = [Base, Leaf, Twig, *Array.new(6) { |index| Class.new(index.even? ? Base : Twig) }].freeze
  CHANGES = [
    -> { Base.class_eval { define_method(:scaled) { |amount, by: 1| amount + by } } },
    -> { Point.class_eval("def x; @y; end", __FILE__, __LINE__) },
    -> { Object.send(:remove_const, :LIMIT) && Object.const_set(:LIMIT, 2.5) },
    -> { Shapes.send(:remove_const, :SCALE) && Shapes.const_set(:SCALE, -1) },
    -> { Leaf.include(Mixed) },
    -> { Subject.const_defined?(:LIMIT, false) || Subject.const_set(:LIMIT, 4) },
    -> { Integer.class_eval("def abs; 41; end", __FILE__, __LINE__) },
    -> { Float.class_eval("def ceil; 17; end", __FILE__, __LINE__) },
    -> { Subject.prepend(Module.new { define_method(:twice) { |value, &block| block.call(value) } }) },
    -> { GC.start }
  ].freeze

  def initialize(seed, methods)
    @random = Random.new(seed)
    @methods = Array.new(methods) { |index| :"m#{index}" }
    @subject = Subject.new
  end

  def run
    ROUNDS.times do |round|
      change(round)
      @methods.each_with_index do |name, index|
        @subject.reset
        puts "#{round} #{name} #{call(name, value(round, index), value(round, index / 2), thing(round))}"
      end
    end
  end

  private

  def change(round)
    return if round < 90 || @random.rand(12) != 0

    @subject.things[0].freeze if @random.rand(6) == 0
    CHANGES[@random.rand(CHANGES.size)].call
  end

  def value(round, index)
    return ODD[@random.rand(ODD.size)] if round > 75 && @random.rand(5) == 0

    whole = @random.rand(-3..9)
    index.even? == (round < 60 || @random.rand(3) > 0) ? whole : whole * 0.75
  end

  def thing(round)
    object = KINDS[if round < 60
                     0
                   else
                     @random.rand(round < 85 ? 3 : KINDS.size)
                   end].new(round % 5)
    object.instance_variable_set(:"@extra#{@random.rand(9)}", 1) if round > 100
    object.extend(Mixed) if round > 110 && @random.rand(4) == 0
    object
  end

  # Every other call is made in a Fiber, which `pause` leaves and comes back to.
  def call(name, *arguments)
    work = -> { attempt(name, arguments) }
    return work.call if @random.rand(2) == 0

    fiber = Fiber.new(&work)
    result = fiber.resume
    result = fiber.resume(2) while fiber.alive?
    result
  end

  def attempt(name, arguments)
    [@subject.send(name, *arguments), @subject.notes].inspect
  rescue StandardError => e
    [e.class, e.message, e.backtrace.first(6), @subject.notes].inspect
  end
end
