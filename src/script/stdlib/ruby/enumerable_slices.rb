# The methods that cut a sequence into runs.
module Enumerable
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

  def slice_before(*pattern, &block)
    test = __slice_test(pattern, block)
    Enumerator.new do |slices|
      slice = nil
      each_entry do |item|
        starts = __matches?(test, item)
        slices << slice if starts && slice
        slice = starts || !slice ? [item] : slice << item
      end
      slices << slice if slice
    end
  end

  def slice_after(*pattern, &block)
    test = __slice_test(pattern, block)
    Enumerator.new do |slices|
      slice = nil
      each_entry do |item|
        (slice ||= []) << item
        next unless __matches?(test, item)

        slices << slice
        slice = nil
      end
      slices << slice if slice
    end
  end

  def __slice_test(pattern, block)
    raise ArgumentError, "both pattern and block are given" if block && !pattern.empty?

    unless block || pattern.size == 1
      raise ArgumentError, "wrong number of arguments (given #{pattern.size}, expected 1)"
    end

    block || pattern[0]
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
end
