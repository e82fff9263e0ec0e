module Enumerable
  class << self
    def __dig(inner, keys)
      return if inner.nil?

      inner.respond_to?(:dig) ? inner.dig(*keys) : raise(TypeError, "#{inner.class} does not have #dig method")
    end

    # An Array, or else an Enumerator.
    def __zip_source(other)
      list = Array.__nested(other)
      return list if list
      return other.to_enum(:each) if other.respond_to?(:each)
      return other.to_a if other.respond_to?(:to_a) && !other.nil?

      raise TypeError, "wrong argument type #{other.class} (must respond to :each)"
    end

    def __first_items(other, count)
      source = __zip_source(other)
      source.is_a?(Array) ? source : source.first(count)
    end
  end

  def to_set(type = Set, *arguments, &block)
    type.new(self, *arguments, &block)
  end

  def to_a(*arguments)
    items = []
    each(*arguments) { |*item| items << item.__svalue }
    items
  end
  alias entries to_a

  # Values that are yielded together come as one Array.
  def each_entry(*arguments)
    return to_enum(:each_entry, *arguments) unless block_given?

    each(*arguments) { |*item| yield item.__svalue }
    self
  end

  def each_with_index(*arguments)
    return to_enum(:each_with_index, *arguments) unless block_given?

    index = -1
    each(*arguments) { |*item| yield item.__svalue, index += 1 }
    self
  end

  def each_with_object(memo)
    return to_enum(:each_with_object, memo) unless block_given?

    each_entry { |item| yield item, memo }
    memo
  end

  def select
    return to_enum(:select) unless block_given?

    chosen = []
    each_entry { |item| chosen << item if yield item }
    chosen
  end
  alias filter select
  alias find_all select

  def reject
    block_given? ? find_all { |item| !yield(item) } : to_enum(:reject)
  end

  def compact
    to_a.compact
  end

  def find(if_none = nil)
    return to_enum(:find, if_none) unless block_given?

    each_entry { |item| return item if yield item }
    if_none&.call
  end
  alias detect find

  alias __count count
  def count(wanted = NO_ARGUMENT, &block)
    NO_ARGUMENT.equal?(wanted) ? __count(&block) : __count(wanted)
  end

  def partition
    return to_enum(:partition) unless block_given?

    chosen = []
    others = []
    each_entry { |item| (yield(item) ? chosen : others) << item }
    [chosen, others]
  end

  def group_by
    return to_enum(:group_by) unless block_given?

    groups = {}
    each_entry { |item| (groups[yield(item)] ||= []) << item }
    groups
  end

  def drop_while
    return to_enum(:drop_while) unless block_given?

    dropping = true
    find_all { |item| !(dropping &&= yield(item)) }
  end

  def grep(pattern)
    found = []
    each_entry { |item| found << (block_given? ? yield(item) : item) if __matches?(pattern, item) }
    found
  end

  def grep_v(pattern)
    found = []
    each_entry { |item| found << (block_given? ? yield(item) : item) unless __matches?(pattern, item) }
    found
  end

  def uniq(&block)
    to_a.uniq(&block)
  end

  def zip(*others)
    sources = others.map { |other| Enumerable.__zip_source(other) }
    rows = [] unless block_given?
    each_with_index do |item, index|
      row = sources.map { |source| source.is_a?(Array) ? source[index] : __next_of(source) }.unshift(item)
      rows ? rows << row : yield(row)
    end
    rows
  end

  def __next_of(enumerator)
    enumerator.next
  rescue StopIteration
    nil
  end

  def sum(total = 0, &block)
    (block ? map(&block) : self).to_a.__sum(total)
  end

  def min(count = nil, &block)
    to_a.min(count, &block)
  end

  def max(count = nil, &block)
    to_a.max(count, &block)
  end

  def minmax(&block)
    to_a.minmax(&block)
  end

  def sort_by(&block)
    return to_enum(:sort_by) unless block

    items = to_a.dup
    items.__sort_by_keys(items.map(&block))
  end

  def min_by(count = nil, &block)
    return to_enum(:min_by, count) unless block
    return sort_by(&block).first(count) if count

    items = to_a
    items[items.map(&block).__min_index]
  end

  def max_by(count = nil, &block)
    return to_enum(:max_by, count) unless block
    return sort_by(&block).reverse.first(count) if count

    items = to_a
    items[items.map(&block).__max_index]
  end

  def minmax_by(&block)
    return to_enum(:minmax_by) unless block

    items = to_a
    keys = items.map(&block)
    [items[keys.__min_index], items[keys.__max_index]]
  end

  def filter_map(&block)
    block ? map(&block).select(&:itself) : to_enum(:filter_map)
  end

  def tally(counts = {})
    counts = Hash.__from(counts).__refuse_if_frozen
    each_entry do |item|
      count = counts.fetch(item, 0)
      raise TypeError, "wrong argument type #{count.class} (expected Integer)" unless count.is_a?(Integer)

      counts[item] = count + 1
    end
    counts
  end

  def to_h(*arguments)
    hash = {}
    each(*arguments) { |*item| hash.__store_pair(block_given? ? yield(*item) : item.__svalue) }
    hash
  end

  def lazy
    Enumerator::Lazy.new(self, respond_to?(:size) ? size : nil)
  end

  def flat_map(&block)
    block ? map(&block).flatten(1) : to_enum(:flat_map)
  end
  alias collect_concat flat_map

  def inject(*arguments, &block)
    raise ArgumentError, "wrong number of arguments (given #{arguments.size}, expected 0..2)" if arguments.size > 2

    if arguments.size == 2 || (!block && arguments.size == 1)
      operator = arguments.pop
      operator = String.__from(operator).to_sym unless operator.is_a?(Symbol)
    end
    total = arguments.empty? ? NO_ARGUMENT : arguments[0]
    each_entry do |item|
      next total = item if NO_ARGUMENT.equal?(total)

      total = operator ? total.__send__(operator, item) : yield(total, item)
    end
    total unless NO_ARGUMENT.equal?(total)
  end
  alias reduce inject

  alias __each_slice each_slice
  def each_slice(size, &block)
    __each_slice(size, &block) || self
  end

  alias __each_cons each_cons
  def each_cons(size, &block)
    __each_cons(size, &block) || self
  end

  def __matches?(pattern, item)
    pattern === item # rubocop:disable Style/CaseEquality
  end
end
