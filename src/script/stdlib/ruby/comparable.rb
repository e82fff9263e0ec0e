module Comparable
  def <(other)
    Comparable.__sign(self <=> other, self, other) < 0
  end

  def <=(other)
    Comparable.__sign(self <=> other, self, other) <= 0
  end

  def >(other)
    Comparable.__sign(self <=> other, self, other) > 0
  end

  def >=(other)
    Comparable.__sign(self <=> other, self, other) >= 0
  end

  def ==(other)
    return true if equal?(other)

    order = self <=> other
    order ? Comparable.__sign(order, self, other) == 0 : false
  end

  def clamp(low, high = nil)
    if high.nil? && low.is_a?(Range)
      raise ArgumentError, "cannot clamp with an exclusive range" if low.exclude_end? && low.end

      return clamp(low.begin, low.end)
    end
    if low && high && low > high
      raise ArgumentError, "min argument must be less than or equal to max argument"
    end
    return low if low && self < low

    high && self > high ? high : self
  end
end
