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

  # mruby's next two stop at the size that the array began with, whatever the block does to it.
  def map!
    return to_enum(:map!) unless block_given?

    index = -1
    self[index] = yield self[index] while (index += 1) < size
    self
  end
  alias collect! map!

  def select!(&block)
    return to_enum(:select!) unless block

    chosen = select(&block)
    replace(chosen) unless chosen.size == size
  end
  alias filter! select!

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

  alias each_entry each
end
