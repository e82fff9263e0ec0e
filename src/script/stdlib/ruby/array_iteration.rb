# Enumerable's versions make an Array for every item. These do the same work with none.
class Array
  def map
    return to_enum(:map) unless block_given?

    results = []
    index = -1
    results << yield(self[index]) while (index += 1) < size
    results
  end
  alias collect map

  def select
    return to_enum(:select) unless block_given?

    chosen = []
    each { |item| chosen << item if yield item }
    chosen
  end
  alias filter select
  alias find_all select

  def reject
    return to_enum(:reject) unless block_given?

    kept = []
    each { |item| kept << item unless yield item }
    kept
  end

  # mruby's stops at the size that the array began with, whatever the block does to it.
  def map!
    return to_enum(:map!) unless block_given?

    __refuse_if_frozen
    index = -1
    self[index] = yield self[index] while (index += 1) < size
    self
  end
  alias collect! map!

  def select!(&block)
    block ? __keep_where(true, &block) : to_enum(:select!)
  end
  alias filter! select!

  def reject!(&block)
    block ? __keep_where(false, &block) : to_enum(:reject!)
  end

  def keep_if(&block)
    block ? __keep_where(true, &block) || self : to_enum(:keep_if)
  end

  def delete_if(&block)
    block ? __keep_where(false, &block) || self : to_enum(:delete_if)
  end

  # Moves the kept items to the front, and closes the gap at the end, even if the block raises.
  # Nil if all are kept.
  def __keep_where(wanted)
    kept = index = 0
    __refuse_if_frozen
    while index < size
      item = self[index]
      if yield(item) ? wanted : !wanted
        self[kept] = item if kept < index
        kept += 1
      end
      index += 1
    end
    self if kept < index
  ensure
    __cut(kept, index - kept) if kept < index
  end

  def each_with_index
    return to_enum(:each_with_index) unless block_given?

    index = -1
    yield self[index], index while (index += 1) < size
    self
  end

  def find(if_none = nil)
    return super unless block_given?

    each { |item| return item if yield item }
    if_none&.call
  end
  alias detect find

  def any?(pattern = NO_ARGUMENT)
    return super unless block_given? && NO_ARGUMENT.equal?(pattern)

    each { |item| return true if yield item }
    false
  end

  def all?(pattern = NO_ARGUMENT)
    return super unless block_given? && NO_ARGUMENT.equal?(pattern)

    each { |item| return false unless yield item }
    true
  end

  def count(wanted = NO_ARGUMENT)
    return super unless NO_ARGUMENT.equal?(wanted)
    return size unless block_given?

    found = 0
    each { |item| found += 1 if yield item }
    found
  end

  def each_cons(count)
    return super unless block_given? && count.is_a?(Integer) && count > 0

    index = -1
    yield count == 2 ? [self[index], self[index + 1]] : self[index, count] while (index += 1) + count <= size
    self
  end

  def each_slice(count)
    return super unless block_given? && count.is_a?(Integer) && count > 0

    index = -count
    yield self[index, count] while (index += count) < size
    self
  end

  def each_entry(&block)
    block ? each(&block) : to_enum(:each_entry)
  end
end
