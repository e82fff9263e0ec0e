class NoMatchingPatternError < StandardError
  class << self
    private

    # The error for a value that fits no pattern. For a lone pattern, compiler/patterns.cpp also
    # gives the reason, the part of the value that was at fault, and what was expected of it.
    def explain(value, reason = nil, part = nil, expected = nil)
      return new(value.inspect) unless reason

      message = "#{value.inspect}: #{words_for(reason, part, expected)}"
      reason == :key ? NoMatchingPatternKeyError.new(message, key: expected, matchee: part) : new(message)
    end

    def words_for(reason, part, expected)
      case reason
      when :value then "#{expected.inspect} === #{part.inspect} does not return true"
      when :guard then "guard clause does not return true"
      when :length then "#{part.inspect} length mismatch (given #{part.size}, expected #{expected})"
      when :too_short then "#{part.inspect} length mismatch (given #{part.size}, expected #{expected}+)"
      when :find then "#{part.inspect} does not match to find pattern"
      when :key then "key not found: #{expected.inspect}"
      when :not_empty then "#{part.inspect} is not empty"
      when :rest then "rest of #{part.inspect} is not empty"
      else "#{part.inspect} does not respond to ##{reason}"
      end
    end
  end
end

class NoMatchingPatternKeyError < NoMatchingPatternError
  attr_reader :key, :matchee

  def initialize(message = self.class.name, key: nil, matchee: nil)
    super(message)
    @key = key
    @matchee = matchee
  end
end
