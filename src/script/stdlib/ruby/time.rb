class Time
  # The text of each strftime directive, or else its number, usual width and padding.
  module Directives
    MONTHS = %w[
      January February March April May June July August September October November December
    ].freeze
    DAYS = %w[Sunday Monday Tuesday Wednesday Thursday Friday Saturday].freeze
    COMPOUND = {
      "F" => "%Y-%m-%d", "T" => "%H:%M:%S", "X" => "%H:%M:%S", "D" => "%m/%d/%y", "x" => "%m/%d/%y",
      "R" => "%H:%M", "r" => "%I:%M:%S %p", "c" => "%a %b %e %H:%M:%S %Y"
    }.freeze
    LITERAL = { "%" => "%", "n" => "\n", "t" => "\t" }.freeze

    # Nil for a letter that means nothing.
    def self.expand(time, flags, width, letter)
      value, usual_width, padding = number(time, letter) || text(time, flags, width, letter)
      return unless value

      value = flags.include?("^") ? value.to_s.upcase : value.to_s
      return value if flags.include?("-")

      padding = " " if flags.include?("_")
      padding = "0" if flags.include?("0")
      value.rjust(width || usual_width || 0, padding || " ")
    end

    def self.number(time, letter)
      case letter
      when "Y" then [time.year, 4, "0"]
      when "C" then [time.year / 100, 2, "0"]
      when "y" then [time.year % 100, 2, "0"]
      when "m" then [time.month, 2, "0"]
      when "d", "e" then [time.day, 2, letter == "d" ? "0" : " "]
      when "j" then [time.yday, 3, "0"]
      when "H", "k" then [time.hour, 2, letter == "H" ? "0" : " "]
      when "I", "l" then [((time.hour - 1) % 12) + 1, 2, letter == "I" ? "0" : " "]
      when "M" then [time.min, 2, "0"]
      when "S" then [time.sec, 2, "0"]
      when "s" then [time.to_i, 1, "0"]
      when "u" then [((time.wday - 1) % 7) + 1, 1, "0"]
      when "w" then [time.wday, 1, "0"]
      when "U" then [(time.yday + 6 - time.wday) / 7, 2, "0"]
      when "W" then [(time.yday + 6 - ((time.wday - 1) % 7)) / 7, 2, "0"]
      end
    end

    def self.text(time, flags, width, letter)
      case letter
      when "B" then MONTHS[time.month - 1]
      when "b", "h" then MONTHS[time.month - 1][0, 3]
      when "A" then DAYS[time.wday]
      when "a" then DAYS[time.wday][0, 3]
      when "p" then time.hour < 12 ? "AM" : "PM"
      when "P" then time.hour < 12 ? "am" : "pm"
      when "L" then fraction(time, width || 3)
      when "N" then fraction(time, width || 9)
      when "z" then offset(time.utc_offset, flags.include?(":") ? ":" : "")
      when "Z" then time.zone
      else COMPOUND.key?(letter) ? time.strftime(COMPOUND[letter]) : LITERAL[letter]
      end
    end

    def self.fraction(time, digits)
      time.usec.to_s.rjust(6, "0").ljust(digits, "0")[0, digits]
    end

    def self.offset(seconds, separator)
      hours, minutes = (seconds.abs / 60).divmod(60).map { |part| part.to_s.rjust(2, "0") }
      "#{seconds < 0 ? '-' : '+'}#{hours}#{separator}#{minutes}"
    end
  end

  def strftime(pattern)
    letters = pattern.to_str.chars
    result = ""
    while (letter = letters.shift)
      next result << letter unless letter == "%"

      flags = ""
      digits = ""
      flags << letters.shift while letters.first && "-0^_:".include?(letters.first)
      digits << letters.shift while letters.first&.between?("0", "9")
      letter = letters.shift
      expanded = Directives.expand(self, flags, digits.empty? ? nil : digits.to_i, letter)
      result << (expanded || "%#{flags}#{digits}#{letter}")
    end
    result
  end

  def iso8601
    strftime(utc? ? "%FT%TZ" : "%FT%T%:z")
  end

  def utc_offset
    utc? ? 0 : Time.utc(year, month, day, hour, min, sec).to_i - to_i
  end

  def nsec
    usec * 1000
  end

  alias gmt_offset utc_offset
  alias gmtoff utc_offset
  alias isdst dst?
  alias tv_sec to_i
  alias tv_usec usec
  alias tv_nsec nsec

  def deconstruct_keys(keys)
    parts = %i[year month day yday wday hour min sec zone].to_h { |name| [name, __send__(name)] }.merge!(dst: dst?)
    keys ? parts.slice(*keys) : parts
  end

  def to_a
    [sec, min, hour, day, month, year, wday, yday, dst?, zone]
  end
end
