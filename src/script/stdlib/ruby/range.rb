class Range
  def step(stride = 1, &block)
    raise ArgumentError, "step can't be 0" if stride == 0
    return to_enum(:step, stride) unless block

    if self.begin.is_a?(Numeric)
      self.begin.__step(self.end, stride, exclude_end?, &block)
    else
      raise ArgumentError, "step can't be negative" if stride < 0

      each_with_index { |item, index| yield item if index % stride == 0 }
    end
    self
  end
  alias % step

  def sum(total = 0, &block)
    return super if block || !self.begin.is_a?(Integer) || !self.end.is_a?(Integer)

    total + (size * self.begin) + (size * (size - 1) / 2)
  end

  alias __min min
  def min(count = nil, &block)
    count ? super : __min(&block)
  end

  alias __max max
  def max(count = nil, &block)
    count ? super : __max(&block)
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
    self.begin.is_a?(String) && self.end.is_a?(String) ? super : __cover?(item)
  end
  alias member? include?

  def hash
    [self.begin, self.end, exclude_end?].hash
  end

  def bsearch
    low = self.begin
    high = self.end
    unless low.is_a?(Integer) && high.is_a?(Integer)
      raise TypeError, "can't do binary search for #{inspect}"
    end

    high -= 1 if exclude_end?
    found = nil
    while low <= high
      middle = low + ((high - low) / 2)
      verdict = yield middle
      return middle if verdict == 0

      found = middle if verdict == true
      if verdict == true || (verdict && verdict < 0)
        high = middle - 1
      else
        low = middle + 1
      end
    end
    found
  end
end
