# What the methods that make a Time accept. It has microseconds, and is either local or UTC.
class Time
  class << self
    alias __at at
    def at(time, fraction = nil, unit = :microsecond)
      return time.utc? ? __at(time.to_i, time.usec).utc : __at(time.to_i, time.usec) if time.is_a?(Time) && !fraction

      per_microsecond = { millisecond: 0.001, usec: 1, microsecond: 1, nsec: 1000, nanosecond: 1000 }
                        .fetch(unit) { raise ArgumentError, "unexpected unit: #{unit}" }
      time = Integer.__from(time) unless time.is_a?(Float)
      fraction ? __at(time, (Float.__from(fraction) / per_microsecond).round(3).floor) : __at(time)
    end

    alias __utc utc
    def utc(*parts)
      __utc(*__whole_parts(parts))
    end
    alias gm utc

    alias __local local
    def local(*parts)
      __local(*__whole_parts(parts))
    end
    alias mktime local

    # From year to microsecond. Ten parts are in the order of Time#to_a.
    def __whole_parts(parts)
      parts = parts.first(6).reverse if parts.size == 10
      unless parts.size.between?(1, 8)
        raise ArgumentError, "wrong number of arguments (given #{parts.size}, expected 1..8)"
      end

      parts[6] ||= (parts[5] % 1 * 1e6).round(3).floor if parts[5].is_a?(Float)
      whole = [nil, 1, 1, 0, 0, 0, 0].each_with_index.map { |usual, at| __whole_part(parts[at] || usual, at == 1) }
      whole[6].between?(0, 999_999) ? whole : raise(ArgumentError, "subsecx out of range")
    end

    def __whole_part(part, month)
      return Integer.__from(part) unless (text = String.try_convert(part))

      named = month && Directives::MONTHS.index { |name| name[0, 3].casecmp?(text) }
      named ? named + 1 : Integer(text, 10)
    end
  end

  def round(digits = 0)
    __rounded(:round, digits)
  end

  def floor(digits = 0)
    __rounded(:floor, digits)
  end

  def ceil(digits = 0)
    __rounded(:ceil, digits)
  end

  def __rounded(how, digits)
    time = Time.at(to_i, usec.__send__(how, digits - 6))
    utc? ? time.utc : time
  end
end
