module Enumerable
  def to_set(&block)
    Set.new(self, &block)
  end

  def compact
    reject(&:nil?)
  end

  def each_entry
    return to_enum(:each_entry) unless block_given?

    each { |*item| yield item.__svalue }
    self
  end

  def grep_v(pattern, &block)
    others = to_a.reject { |item| __matches?(pattern, item) }
    block ? others.map(&block) : others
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

  # mruby's next four keep only the first of several values that are yielded together.
  def filter_map(&block)
    block ? map(&block).select(&:itself) : to_enum(:filter_map)
  end

  def tally
    counts = {}
    each_entry { |item| counts[item] = (counts[item] || 0) + 1 }
    counts
  end

  def to_h(&block)
    (block ? map(&block) : self).to_a.to_h
  end

  def lazy
    Enumerator::Lazy.new(Enumerator.new { |out| each_entry { |item| out << item } })
  end

  def flat_map(&block)
    block ? map(&block).flatten(1) : to_enum(:flat_map)
  end
  alias collect_concat flat_map

  # mruby takes a last Symbol for an operator even when a block is given.
  alias __inject inject
  def inject(*arguments, &block)
    return __inject(*arguments, &block) unless block && arguments.size == 1

    total = arguments.first
    each_entry { |item| total = yield(total, item) }
    total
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

  def slice_when
    raise ArgumentError, "no block given" unless block_given?

    Enumerator.new do |slices|
      slice = nil
      each_entry do |item|
        if slice && yield(slice.last, item)
          slices << slice
          slice = nil
        end
        (slice ||= []) << item
      end
      slices << slice if slice
    end
  end

  def chunk_while
    raise ArgumentError, "no block given" unless block_given?

    slice_when { |before, after| !yield(before, after) }
  end

  def slice_before(pattern = nil, &block)
    test = block || pattern
    slice_when { |_, after| __matches?(test, after) }
  end

  def slice_after(pattern = nil, &block)
    test = block || pattern
    slice_when { |before, _| __matches?(test, before) }
  end

  def chunk
    return to_enum(:chunk) unless block_given?

    Enumerator.new do |chunks|
      open = nil
      each_entry do |item|
        key = yield item
        next open[1] << item if open && open[0] == key && key != :_alone

        chunks << open if open
        open = key.nil? || key == :_separator ? nil : [key, [item]]
      end
      chunks << open if open
    end
  end

  def __matches?(pattern, item)
    pattern === item # rubocop:disable Style/CaseEquality
  end
end
