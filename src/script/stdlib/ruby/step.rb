# Numeric#step, and the sequence that it and Range#step give without a block.
class Numeric
  def step(*arguments, **keywords, &block)
    plain = keywords.empty? && arguments.size == 2 && arguments[1] && arguments[1] != 0
    limit, stride = plain ? arguments : __step_arguments(arguments, keywords)
    if block
      __step(limit, stride, false, &block)
      self
    elsif stride.is_a?(Numeric)
      Enumerator::ArithmeticSequence.__new(self, :step, arguments, keywords, self, limit, stride, false)
    else
      to_enum(:step, *arguments, **keywords) { Comparable.__sign(stride <=> 0, stride, 0) }
    end
  end

  def __step_arguments(arguments, keywords)
    raise ArgumentError, "wrong number of arguments (given #{arguments.size}, expected 0..2)" if arguments.size > 2

    limit, stride = arguments
    keywords.each do |name, value|
      raise ArgumentError, "unknown keyword: #{name.inspect}" unless %i[to by].include?(name)
      if arguments.size > (name == :to ? 0 : 1)
        raise ArgumentError, "#{name == :to ? 'to' : 'step'} is given twice"
      end

      name == :to ? limit = value : stride = value
    end
    raise ArgumentError, "step can't be 0" if stride == 0

    [limit, stride || 1]
  end

  def __past?(limit, stride)
    stride > 0 ? self > limit : self < limit
  end

  def __step(limit, stride, exclusive, &block)
    rising = stride > 0
    if is_a?(Float) || limit.is_a?(Float) || stride.is_a?(Float)
      return to_f.__step_floats(limit, stride.to_f, exclusive, &block)
    end

    limit += rising ? -1 : 1 if limit && exclusive
    value = self
    until limit && (rising ? value > limit : value < limit)
      yield value
      value += stride
    end
  end

  def __step_size(limit, stride, exclusive)
    if is_a?(Float) || limit.is_a?(Float) || stride.is_a?(Float)
      count = to_f.__step_count(Float.__from(limit || (stride * Float::INFINITY)), stride.to_f, exclusive)
      return count == Float::INFINITY ? count : count.to_i
    end
    return Float::INFINITY unless limit

    limit += stride > 0 ? -1 : 1 if exclusive
    [(limit - self).div(stride) + 1, 0].max
  end
end

class Float
  # Each value is worked out from the start, so that rounding errors do not add up.
  def __step_floats(limit, stride, exclusive)
    limit = Float.__from(limit || (stride * INFINITY))
    count = __step_count(limit, stride, exclusive)
    index = 0
    while index < count
      value = index == 0 ? self : (index * stride) + self
      yield !exclusive && value.__past?(limit, stride) ? limit : value
      index += 1
    end
  end

  def __step_count(limit, stride, exclusive)
    return __past?(limit, stride) ? 0 : 1 if stride.infinite?

    steps = (limit - self) / stride
    return steps > 0 ? steps : 0 unless steps.abs < 1e18

    slack = [(abs + limit.abs + (limit - self).abs) / stride.abs * EPSILON, 0.5].min
    return steps < 0 ? 0 : (steps + slack).floor + 1 unless exclusive
    return 0 if steps <= 0

    count = (steps < 1 ? 0 : (steps - slack).floor) + 1
    limit.__past?((count * stride) + self, stride) ? count + 1 : count
  end
end

class Enumerator
  class ArithmeticSequence < Enumerator
    class << self
      alias __new new
      undef_method :new
    end

    attr_reader :begin, :end, :step

    # The first four say what call made it.
    def initialize(receiver, name, arguments, keywords, first, limit, stride, exclusive)
      super(receiver, name, *arguments, **keywords)
      @begin = first
      @end = limit
      @step = stride
      @exclusive = exclusive
    end

    def exclude_end?
      @exclusive
    end

    def each(&block)
      return self unless block
      raise TypeError, "can't iterate from NilClass" unless @begin

      @begin.__step(@end, @step, @exclusive, &block)
      self
    end

    def size
      @begin ? @begin.__step_size(@end, @step, @exclusive) : Float::INFINITY
    end

    def last(count = nil)
      raise RangeError, "cannot get the last element of endless arithmetic sequence" unless @end
      return last(1).first unless count

      (0...size).last(count).map { |index| @begin + (index * @step) }
    end

    def ==(other)
      other.is_a?(ArithmeticSequence) && __identity == other.__identity
    end
    alias === ==
    alias eql? ==

    def hash
      __identity.hash
    end

    def inspect
      given = (@args.map(&:inspect) + @kwd.map { |name, value| "#{name}: #{value.inspect}" }).join(", ")
      "(#{@obj.is_a?(Range) ? "(#{@obj.inspect})" : @obj.inspect}.#{@meth}#{"(#{given})" unless given.empty?})"
    end
    alias to_s inspect

    def __identity
      [@begin, @end, @step, @exclusive]
    end
  end
end
