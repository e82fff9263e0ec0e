class Array
  def initialize(size = 0, value = nil, &block)
    other = Array.try_convert(size) unless size.is_a?(Integer) || value
    other ? replace(other) : __make(Integer.__index(size), value, &block)
  end

  def __make(size, value)
    raise ArgumentError, "negative array size" if size < 0
    return clear.__fill_with(value, 0, size) unless block_given?

    # Takes the memory at once, so that too large a size fails before the block runs.
    clear.__fill_with(nil, 0, size)
    index = -1
    self[index] = yield index while (index += 1) < size
    self
  end

  def to_ary
    self
  end
  alias deconstruct to_ary

  def to_a
    instance_of?(Array) ? self : self + []
  end

  def to_h
    hash = {}
    each_with_index do |item, index|
      item = yield item if block_given?
      pair = Array.try_convert(item)
      raise TypeError, "wrong element type #{item.class} at #{index} (expected array)" unless pair
      raise ArgumentError, "wrong array length at #{index} (expected 2, was #{pair.size})" unless pair.size == 2

      hash[pair[0]] = pair[1]
    end
    hash
  end

  def <=>(other)
    return unless (other = Array.try_convert(other))
    return 0 if equal?(other)

    index = -1
    while (index += 1) < size && index < other.size
      order = self[index] <=> other[index]
      return order unless order == 0
    end
    size <=> other.size
  end

  def sort!(&block)
    __refuse_if_frozen.replace(sort(&block))
  end

  def sort_by!(&block)
    block ? __refuse_if_frozen.replace(sort_by(&block)) : to_enum(:sort_by!)
  end

  def minmax(&block)
    [min(&block), max(&block)]
  end

  def fetch(index, default = NO_ARGUMENT)
    at = Integer.__index(index)
    return self[at] if at < size && at >= -size
    return yield index if block_given?
    return default unless NO_ARGUMENT.equal?(default)

    raise IndexError, "index #{at} outside of array bounds: #{-size}...#{size}"
  end

  def dig(index, *rest)
    rest.empty? ? at(index) : Enumerable.__dig(at(index), rest)
  end

  def values_at(*selectors)
    selectors.each_with_object([]) do |selector, found|
      next found << at(selector) unless selector.is_a?(Range)

      from, count = selector.__span(size)
      count.times { |offset| found << self[from + offset] }
    end
  end

  def assoc(key)
    each { |item| return item if (item = Array.__nested(item)) && !item.empty? && item[0] == key }
    nil
  end

  def take(count)
    count = Integer.__index(count)
    count < 0 ? raise(ArgumentError, "attempt to take negative size") : first(count)
  end

  def drop(count)
    count = Integer.__index(count)
    count < 0 ? raise(ArgumentError, "attempt to drop negative size") : self[count, size] || []
  end

  def insert(index, *items)
    index = Integer.__index(index)
    return __refuse_if_frozen if items.empty?
    raise IndexError, "index #{index} too small for array; minimum: #{-size - 1}" if index < -size - 1

    self[index < 0 ? index + size + 1 : index, 0] = items
    self
  end

  def delete(item)
    index = self.index(item)
    return (yield item if block_given?) unless index

    found = delete_at(index)
    reject! { |other| other == item } if include?(item)
    found
  end

  def index(item = NO_ARGUMENT)
    return __ary_index(item) unless NO_ARGUMENT.equal?(item)
    return to_enum(:index) unless block_given?

    index = -1
    while (index += 1) < size
      return index if yield self[index]
    end
  end
  alias find_index index

  alias __rindex rindex
  def rindex(item = NO_ARGUMENT)
    return __rindex(item) unless NO_ARGUMENT.equal?(item)
    return to_enum(:rindex) unless block_given?

    index = size
    while (index = (index < size ? index : size) - 1) >= 0
      return index if yield self[index]
    end
  end

  def fill(*arguments)
    unless arguments.size.between?(block_given? ? 0 : 1, block_given? ? 2 : 3)
      expected = block_given? ? "0..2" : "1..3"
      raise ArgumentError, "wrong number of arguments (given #{arguments.size}, expected #{expected})"
    end

    __refuse_if_frozen
    value = arguments.shift unless block_given?
    from, count = arguments.size == 1 && arguments[0].is_a?(Range) ? arguments[0].__span(size) : __stretch(*arguments)
    return __fill_with(value, from, count) unless block_given?

    __fill_with(nil, size, from + count - size) if count > 0
    count.times { |offset| self[from + offset] = yield from + offset }
    self
  end

  def __stretch(from = nil, count = nil)
    from = from.nil? ? 0 : Integer.__index(from)
    from = [from + size, 0].max if from < 0
    [from, count.nil? ? size - from : Integer.__index(count)]
  end

  def zip(*others, &block)
    lists = others.map { |other| Enumerable.__first_items(other, size) }
    rows = Array.new(size) do |index|
      lists.size == 1 ? [self[index], lists[0][index]] : lists.map { |list| list[index] }.unshift(self[index])
    end
    return rows unless block_given?

    rows.each(&block)
    nil
  end

  def transpose
    rows = map { |row| Array.__from(row) }
    width = rows.empty? ? 0 : rows[0].size
    rows.each { |row| raise IndexError, "element size differs (#{row.size} should be #{width})" if row.size != width }
    Array.new(width) { |column| rows.map { |row| row[column] } }
  end

  def flatten(depth = nil)
    __flatten_into([], depth.nil? ? -1 : Integer.__index(depth), [])
  end

  def flatten!(depth = nil)
    __refuse_if_frozen
    depth = Integer.__index(depth) unless depth.nil?
    lists = map { |item| Array.__nested(item) }
    return if depth == 0 || lists.none?

    replace(Array.new(size) { |index| lists[index] || self[index] }.flatten(depth))
  end

  # `outer` holds the arrays that this one lies in.
  def __flatten_into(flat, depth, outer)
    # A loop brings an array round again at every depth, so a look now and then finds it.
    if depth < 0 && outer.size % 1000 == 999 && outer.any? { |other| equal?(other) }
      raise ArgumentError, "tried to flatten recursive array"
    end

    outer << self
    each do |item|
      list = depth != 0 && Array.__nested(item)
      list ? list.__flatten_into(flat, depth - 1, outer) : flat << item
    end
    outer.pop
    flat
  end

  # The methods in C come to the next four with what they cannot take.
  def __repeat(_name, times)
    separator = String.try_convert(times)
    return join(separator) if separator

    times = Integer.__index(times)
    raise ArgumentError, "argument must be non-negative" if times < 0

    empty? ? [] : self * times
  end

  def __join_objects(_name, separator = nil)
    map { |item| String.try_convert(item) || Array.__nested(item) || item }.__join(separator)
  end

  def __splice_object(_name, *where, value)
    self[*where] = Array.__nested(value) || [value]
    value
  end

  def __slice_by_steps(_name, steps, *rest)
    Integer.__from(steps) unless rest.empty? && steps.is_a?(Enumerator::ArithmeticSequence)
    stride = Integer.__index(steps.step)
    first, last = stride > 0 ? [steps.begin, steps.end] : [steps.end, steps.begin]
    first += 1 if stride < 0 && steps.exclude_end? && first
    range = Range.new(first, last, stride > 0 && steps.exclude_end?)
    part = self[range]
    raise RangeError, "#{steps.inspect} out of range" if stride.abs > 1 && (!part || range.__span(size)[1] > size)
    return unless part

    part.reverse! if stride < 0
    0.step(part.size - 1, stride.abs).map { |index| part[index] }
  end
end
