class Float
  # Ruby's floats do not shift, and mruby's take for ever to shift far.
  remove_method :step, :div, :<<, :>>

  alias magnitude abs
  alias to_int to_i
  alias quo /
  alias fdiv quo

  def coerce(other)
    [Float(other), self]
  end

  # round, floor, ceil and truncate come here when they are given arguments.
  def __rounded(how, digits = 0, half: :up)
    half = __rounding_mode(half)
    digits = __digit_count(digits)
    return (how == :round ? truncate : __send__(how)).__rounded(how, digits, half: half) if digits < 0
    return __scaled(how, 1.0, half) if digits == 0

    scale = 10.0**digits
    return self if self == 0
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

    case half
    when :up then below + 1
    when :down then below
    else below + (below % 2)
    end
  end
end
