class Range
  alias __each each
  def each(&block)
    number = self.begin
    last = self.end
    return __each_other(&block) unless block && number.is_a?(Integer) && last.is_a?(Integer)

    last += 1 unless exclude_end?
    while number < last
      yield number
      number += 1
    end
    self
  end

  def __each_other(&block)
    return to_enum(:each) unless block

    item = self.begin
    raise TypeError, "can't iterate from #{item.class}" unless item.respond_to?(:succ)

    if item.is_a?(Symbol)
      Range.new(item.to_s, self.end&.to_s, exclude_end?).each { |name| yield name.to_sym }
    elsif self.end || item.is_a?(String)
      __each(&block)
    else
      while item
        yield item
        item = item.succ
      end
    end
    self
  end

  def reverse_each(&block)
    return to_enum(:reverse_each) unless block_given?
    raise TypeError, "can't iterate from NilClass" if self.end.nil?
    return super unless self.end.is_a?(Integer) && (self.begin.nil? || self.begin.is_a?(Integer))

    __last_integer.__step(self.begin, -1, false, &block)
    self
  end

  def step(*stride, &block)
    __step(:step, stride, &block)
  end

  def %(other, &block)
    __step(:%, [other], &block)
  end

  def __step(name, arguments, &block)
    raise ArgumentError, "wrong number of arguments (given #{arguments.size}, expected 0..1)" if arguments.size > 1

    stride = arguments.first || 1
    stride = Integer.__from(stride) unless stride.is_a?(Numeric)
    raise ArgumentError, "step can't be 0" if stride == 0
    return __step_through(stride, &block) if block
    return to_enum(name, *arguments) { nil } unless (self.begin || self.end).is_a?(Numeric)

    Enumerator::ArithmeticSequence.__new(self, name, arguments, {}, self.begin, self.end, stride, exclude_end?)
  end

  def __step_through(stride, &block)
    if self.begin.is_a?(Numeric)
      self.begin.__step(self.end, stride, exclude_end?, &block)
      return self
    end
    raise ArgumentError, "step can't be negative" if stride < 0
    raise TypeError, "a range of #{self.begin.class} cannot step by #{stride}" unless stride.is_a?(Integer)

    each_with_index { |item, index| yield item if index % stride == 0 }
  end

  def size
    first = self.begin
    last = self.end
    return __size_of_other unless first.is_a?(Integer) && last.is_a?(Integer)

    last += 1 unless exclude_end?
    first < last ? last - first : 0
  end

  def __size_of_other
    return Float::INFINITY if self.begin.nil? && self.end.is_a?(Numeric)
    return unless self.begin.is_a?(Numeric) && (self.end.nil? || self.end.is_a?(Numeric))

    self.begin.__step_size(self.end, 1, exclude_end?)
  end

  def count(*item, &block)
    return super if block || !item.empty?
    return Float::INFINITY if self.begin.nil? || self.end.nil?

    __integers? ? size : super
  end

  alias __last last
  def last(*count)
    return __last(*count) unless count.size == 1 && __integers?

    count = Integer.__index(count[0])
    raise ArgumentError, "negative array size" if count < 0

    ([self.begin, __last_integer - count + 1].max..__last_integer).to_a
  end

  def sum(total = 0, &block)
    return super if block || !__integers?

    total + (size * self.begin) + (size * (size - 1) / 2)
  end

  def min(count = nil, &block)
    raise RangeError, "cannot get the minimum of beginless range" if self.begin.nil?
    raise RangeError, "cannot get the minimum of endless range with custom comparison method" if block && self.end.nil?
    return super if block
    return first(count) if count

    self.begin unless __empty?
  end

  def max(count = nil, &block)
    raise RangeError, "cannot get the maximum of endless range" if self.end.nil?

    if block || count || (exclude_end? && !self.end.is_a?(Numeric))
      raise RangeError, "cannot get the maximum of beginless range with custom comparison method" if self.begin.nil?

      return !block && __integers? ? last(count).reverse : super
    end
    return if self.begin && (self.begin <=> self.end) == 1
    return self.end unless exclude_end?
    raise TypeError, "cannot exclude non Integer end value" unless self.end.is_a?(Integer)

    self.end - 1 unless __empty?
  end

  def minmax(&block)
    block ? super : [min, max]
  end

  # mruby's says whether two ranges overlap.
  alias __cover? cover?
  def cover?(other)
    return __cover?(other) unless other.is_a?(Range)
    return false unless other.begin.nil? ? self.begin.nil? : __cover?(other.begin)
    return self.end.nil? && (other.exclude_end? || !exclude_end?) if other.end.nil?
    return false unless other.begin.nil? || other.__cover?(other.begin)
    return true if __cover?(other.end)

    other.exclude_end? && (other.end == self.end || (other.end.is_a?(Integer) && __cover?(other.end - 1)))
  end

  # A range of strings includes only those that it would yield.
  def include?(item)
    return __cover?(item) unless self.begin.is_a?(String) && self.end.is_a?(String)

    (text = String.try_convert(item)) ? super(text) : false
  end
  alias member? include?

  def hash
    [self.begin, self.end, exclude_end?].hash
  end

  def bsearch(&block)
    ends = [self.begin, self.end].compact
    raise TypeError, "can't do binary search for #{self.begin.class}" unless !ends.empty? && ends.all?(Numeric)
    return to_enum(:bsearch) unless block
    return __search_integers(&block) if ends.all?(Integer)

    ranks = Range.new((self.begin || -Float::INFINITY).to_f.__rank, (self.end || Float::INFINITY).to_f.__rank,
                      exclude_end?)
    ranks.bsearch { |rank| yield rank.__ranked_float }&.__ranked_float
  end

  def __search_integers(&block)
    low = self.begin
    high = self.end && __last_integer
    # A missing end is found by ever longer strides.
    stride = 1
    until low && high
      stride *= 2
      high = low + stride if low && __verdict(yield(low + stride)) <= 0
      low = high - stride if !low && __verdict(yield(high - stride)) >= 0
      return if stride.bit_length > 1024
    end
    __bisect(low, high, &block)
  end

  def __bisect(low, high)
    found = nil
    while low <= high
      middle = (low + high) / 2
      answer = yield middle
      side = __verdict(answer)
      return middle if side == 0

      found = middle if answer == true
      side < 0 ? high = middle - 1 : low = middle + 1
    end
    found
  end

  # Whether what `bsearch` looks for is below, at or above the value that got this answer.
  def __verdict(answer)
    return answer ? -1 : 1 if answer == true || !answer
    return Comparable.__sign(answer <=> 0, answer, 0) if answer.is_a?(Numeric)

    raise TypeError, "wrong argument type #{answer.class} (must be numeric, true, false or nil)"
  end

  def __integers?
    self.begin.is_a?(Integer) && self.end.is_a?(Integer)
  end

  def __last_integer
    exclude_end? ? self.end - 1 : self.end
  end

  def __empty?
    __empty_range?(self.begin, self.end, exclude_end?)
  end

  # The first index and the count that this stands for among `total` items. It may reach past them.
  def __span(total)
    from = self.begin.nil? ? 0 : Integer.__index(self.begin)
    to = self.end.nil? ? -1 : Integer.__index(self.end)
    from += total if from < 0
    raise RangeError, "#{inspect} out of range" if from < 0

    to += total if to < 0
    [from, [to - from + (exclude_end? && self.end ? 0 : 1), 0].max]
  end
end
