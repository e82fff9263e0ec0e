class Integer
  remove_method :step, :div

  def self.sqrt(number)
    number = Integer.__from(number)
    raise Math::DomainError, 'Numerical argument is out of domain - "isqrt"' if number < 0
    return Math.sqrt(number).to_i if number.bit_length <= 52

    # Newton's method, from a root of the top half, which is a little too large.
    shift = number.bit_length / 4
    root = (sqrt(number >> (2 * shift)) + 1) << shift
    while (better = (root + (number / root)) >> 1) < root
      root = better
    end
    root
  end

  alias magnitude abs

  def integer?
    true
  end

  def pred
    self - 1
  end

  def ord
    self
  end

  def numerator
    self
  end

  def denominator
    1
  end

  def size
    [(abs.bit_length + 7) / 8, 8].max
  end

  def coerce(other)
    other.is_a?(Integer) ? [other, self] : [Float(other), to_f]
  end

  def div(other)
    other.is_a?(Integer) || other.is_a?(Float) ? super : __coerced(:div, other)
  end

  def fdiv(other)
    return to_f / other if other.is_a?(Float)
    return __coerced(:fdiv, other) unless other.is_a?(Integer)
    return to_f / other if other == 0 || (bit_length <= 53 && other.bit_length <= 53)

    # Either may be too large for a Float, so divide first, keeping more bits than a Float holds.
    shift = 64 - bit_length + other.bit_length
    whole, rest = shift > 0 ? (abs << shift).divmod(other.abs) : abs.divmod(other.abs << -shift)
    Math.ldexp(whole | (rest == 0 ? 0 : 1), -shift) * ((self < 0) == (other < 0) ? 1 : -1)
  end

  def remainder(other)
    return super unless other.is_a?(Integer)

    self < 0 ? -(-self % other.abs) : self % other.abs
  end

  def pow(exponent, modulus = Enumerable::NO_ARGUMENT)
    return self**exponent if Enumerable::NO_ARGUMENT.equal?(modulus)
    unless exponent.is_a?(Integer) && modulus.is_a?(Integer)
      raise TypeError, "Integer#pow() 2nd argument not allowed unless all arguments are integers"
    end
    raise RangeError, "Integer#pow() 1st argument cannot be negative when 2nd argument specified" if exponent < 0

    base = self % modulus
    exponent.to_s(2).bytes.inject(1) do |result, digit|
      squared = result * result % modulus
      digit.odd? ? squared * base % modulus : squared
    end
  end

  def digits(base = 10)
    base = Integer.__from(base)
    raise ArgumentError, base < 0 ? "negative radix" : "invalid radix #{base}" if base < 2
    raise Math::DomainError, "out of domain" if self < 0
    return to_s.bytes.reverse!.map! { |byte| byte - 48 } if base == 10

    found = [self % base]
    rest = self
    found << (rest % base) while (rest /= base) > 0
    found
  end

  def [](bit, count = nil)
    return __bits_in(bit) if bit.is_a?(Range)
    return count < 0 ? self >> bit : (self >> bit) & ((1 << count) - 1) if count

    bit = Integer.__from(bit)
    bit < 0 ? 0 : (self >> bit) & 1
  end

  def __bits_in(range)
    last = range.end && (Integer.__from(range.end) - (range.exclude_end? ? 1 : 0))
    if range.begin.nil?
      return 0 if self[0, last + 1] == 0

      raise ArgumentError, "The beginless range for Integer#[] results in infinity"
    end
    first = Integer.__from(range.begin)
    self[first, last.nil? || range.end < first ? -1 : last - first + 1]
  end

  def allbits?(mask)
    mask = Integer.__from(mask)
    self & mask == mask
  end

  def anybits?(mask)
    self & Integer.__from(mask) != 0
  end

  def nobits?(mask)
    self & Integer.__from(mask) == 0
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

  # round, floor, ceil and truncate come here when they are given arguments.
  def __rounded(how, digits = 0, half: :up)
    half = __rounding_mode(half)
    digits = __digit_count(digits)
    return self if digits >= 0
    return 0 if -digits > bit_length && %i[round truncate].include?(how)

    unit = 10**-digits
    units, rest = abs.divmod(unit)
    away = case how
           when :floor then self < 0
           when :ceil then self > 0
           when :round then rest * 2 == unit ? half == :up || (half == :even && units.odd?) : rest * 2 > unit
           end
    (away && rest > 0 ? units + 1 : units) * unit * (self <=> 0)
  end
end
