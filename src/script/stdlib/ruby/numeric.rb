class Numeric
  def integer?
    false
  end

  def magnitude
    abs
  end

  def abs2
    self * self
  end

  def fdiv(other)
    to_f / other
  end

  def to_int
    to_i
  end

  def coerce(other)
    integer? && other.is_a?(Integer) ? [other, self] : [Float(other), to_f]
  end

  def div(other)
    raise ZeroDivisionError, "divided by 0" if other == 0

    (self / other).floor
  end

  def __coerced(operator, other)
    left, right = other.coerce(self)
    left.__send__(operator, right)
  end

  def step(limit = nil, stride = 1, to: limit, by: stride, &block)
    raise ArgumentError, "step can't be 0" if by == 0
    return to_enum(:step, to, by) unless block

    __step(to, by, false, &block)
    self
  end

  def __past?(limit, stride)
    stride > 0 ? self > limit : self < limit
  end

  def __step(limit, stride, exclusive, &block)
    if is_a?(Float) || limit.is_a?(Float) || stride.is_a?(Float)
      return to_f.__step_floats(limit, stride.to_f, exclusive, &block)
    end

    limit += stride > 0 ? -1 : 1 if limit && exclusive
    value = self
    until limit && (stride > 0 ? value > limit : value < limit)
      yield value
      value += stride
    end
  end
end

class Integer
  remove_method :step, :div

  def self.sqrt(number)
    raise Math::DomainError, 'Numerical argument is out of domain - "isqrt"' if number < 0

    number = number.to_i
    root = Math.sqrt(number).to_i
    root -= 1 while root > 0 && root > number / root
    root
  end

  def integer?
    true
  end

  def pred
    self - 1
  end

  def ord
    self
  end

  def size
    8
  end

  def [](bit)
    bit < 0 ? 0 : (self >> bit) & 1
  end

  def gcd(other)
    raise TypeError, "not an integer" unless other.is_a?(Integer)

    larger = self
    larger, other = other, larger % other until other == 0
    larger.abs
  end

  def lcm(other)
    divisor = gcd(other)
    divisor == 0 ? 0 : (self / divisor * other).abs
  end

  def gcdlcm(other)
    [gcd(other), lcm(other)]
  end
end

class Float
  # Ruby's floats do not shift, and mruby's take for ever to shift far.
  remove_method :step, :div, :<<, :>>

  # round, floor, ceil and truncate come here when they are given arguments.
  def __rounded(how, digits = 0, half: :up)
    digits = digits.to_int
    if digits < 0
      whole = how == :round ? truncate : __send__(how)
      return whole.__send__(how, digits)
    end
    return __scaled(how, 1.0, half) if digits == 0

    scale = 10.0**digits
    return self unless (self * scale).abs < 1e15

    __scaled(how, scale, half) / scale
  end

  # The product may be a hair off, so the choice is checked by dividing back.
  def __scaled(how, scale, half)
    how = self < 0 ? :ceil : :floor if how == :truncate
    return -(-self).__scaled(:floor, scale, half) if how == :ceil
    return -abs.__scaled(:round, scale, half) if how == :round && self < 0

    below = (self * scale).floor
    below += 1 if (below + 1) / scale <= self && scale > 1
    below -= 1 if below / scale > self
    return below if how == :floor

    middle = (below + 0.5) / scale
    return self < middle ? below : below + 1 unless self == middle && abs < 2.0**52

    case half&.to_sym
    when :up, nil then below + 1
    when :down then below
    when :even then below + (below % 2)
    else raise ArgumentError, "invalid rounding mode: #{half}"
    end
  end

  # Each value is worked out from the start, so that rounding errors do not add up.
  def __step_floats(limit, stride, exclusive)
    limit = (limit || (stride * INFINITY)).to_f
    count = __step_count(limit, stride, exclusive)
    index = 0
    while index < count
      value = index == 0 ? self : (index * stride) + self
      yield !exclusive && value.__past?(limit, stride) ? limit : value
      index += 1
    end
  end

  def __step_count(limit, stride, exclusive)
    return __past?(limit, stride) ? 0 : 1 if stride.infinite?

    steps = (limit - self) / stride
    return steps unless steps.abs < 1e18

    slack = [(abs + limit.abs + (limit - self).abs) / stride.abs * EPSILON, 0.5].min
    return steps < 0 ? 0 : (steps + slack).floor + 1 unless exclusive
    return 0 if steps <= 0

    count = (steps < 1 ? 0 : (steps - slack).floor) + 1
    limit.__past?((count * stride) + self, stride) ? count + 1 : count
  end
end
