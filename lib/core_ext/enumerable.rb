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
    slice_when { |_, after| test === after }
  end

  def slice_after(pattern = nil, &block)
    test = block || pattern
    slice_when { |before, _| test === before }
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
