class Array
  def to_ary
    self
  end

  def sort!(&block)
    replace(sort(&block))
  end

  def sort_by!(&block)
    block ? replace(sort_by(&block)) : to_enum(:sort_by!)
  end

  # mruby's `pop` comes here when it is given a count.
  def __pop_several(_name, count)
    last(count).tap { |taken| self[size - taken.size, taken.size] = [] }
  end

  # mruby's `*` comes here for an empty array, which it would copy any number of times.
  def __repeat_nothing(_name, times)
    return "" if times.is_a?(String)
    raise ArgumentError, "argument must be non-negative" if times < 0

    []
  end

  def delete(item)
    index = self.index(item)
    return (yield item if block_given?) unless index

    found = self[index]
    delete_at(index)
    replace(reject { |other| other == item }) if include?(item)
    found
  end

  alias __rindex rindex
  def rindex(*item)
    return __rindex(*item) unless item.empty?
    return to_enum(:rindex) unless block_given?

    (size - 1).downto(0) { |index| return index if yield self[index] }
    nil
  end

  alias __fill fill
  def fill(*arguments, &block)
    return __fill(*arguments, &block) if block || arguments.empty?

    value = arguments.shift
    __fill(*arguments) { value }
  end

  # mruby reads each of the others to its end, which `cycle` and `1..` do not have.
  def zip(*others, &block)
    super(*others.map { |other| other.is_a?(Enumerator) || other.is_a?(Range) ? other.first(size) : other }, &block)
  end

  def flatten(depth = nil)
    __flatten_into([], depth.nil? ? -1 : depth.to_int, [])
  end

  def flatten!(depth = nil)
    replace(flatten(depth)) if depth != 0 && any?(Array)
  end

  # `outer` holds the arrays that this one lies in.
  def __flatten_into(flat, depth, outer)
    # A loop brings an array round again at every depth, so a look now and then finds it.
    if depth < 0 && outer.size % 1000 == 999 && outer.any? { |other| equal?(other) }
      raise ArgumentError, "tried to flatten recursive array"
    end

    outer << self
    each do |item|
      depth != 0 && item.is_a?(Array) ? item.__flatten_into(flat, depth - 1, outer) : flat << item
    end
    outer.pop
    flat
  end
end
