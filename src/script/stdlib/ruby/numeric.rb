class Numeric
  def integer?
    false
  end

  def real?
    true
  end

  def infinite?
    nil
  end

  def nonzero?
    self unless zero?
  end

  def magnitude
    abs
  end

  def abs2
    self * self
  end

  def -@
    zero, other = coerce(0)
    zero - other
  end

  def to_int
    to_i
  end

  def coerce(other)
    other.instance_of?(self.class) ? [other, self] : [Float(other), Float(self)]
  end

  def fdiv(other)
    Float(self) / other
  end

  def div(other)
    raise ZeroDivisionError, "divided by 0" if other == 0

    (self / other).floor
  end

  def %(other)
    self - (other * div(other))
  end
  alias modulo %

  def divmod(other)
    [div(other), self % other]
  end

  def remainder(other)
    return __coerced(:remainder, other) unless other.is_a?(Numeric)

    rest = self % other
    return rest if rest == 0 || !((self < 0 && other > 0) || (self > 0 && other < 0))

    other.is_a?(Float) && other.infinite? ? self : rest - other
  end

  %i[round floor ceil truncate].each do |name|
    define_method(name) { |*digits| Float(self).__send__(name, *digits) }
  end

  def dup
    self
  end

  def clone(freeze: true)
    raise ArgumentError, "can't unfreeze #{self.class}" if freeze == false
    raise ArgumentError, "unexpected value for freeze: #{freeze.class}" unless freeze.nil? || freeze == true

    self
  end

  # :up, :down or :even.
  def __rounding_mode(half)
    return :up if half.nil? || half == :up
    return half.to_sym if %w[up down even].include?(half.to_s)

    raise ArgumentError, "invalid rounding mode: #{half}"
  end

  def __digit_count(digits)
    return digits if digits.is_a?(Integer) && digits < 1000 && digits > -1000
    raise RangeError, "#{digits} is out of range for a number of digits" if digits.is_a?(Float) && !digits.finite?

    count = Integer.__index(digits)
    count.bit_length < 32 ? count : raise(RangeError, "integer #{count} too big to convert to 'int'")
  end
end
