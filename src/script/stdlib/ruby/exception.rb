class Exception
  def ==(other)
    equal?(other) || (other.instance_of?(self.class) && message == other.message && backtrace == other.backtrace)
  end

  # The message, with the class after its first line. There are no colours to highlight with.
  def detailed_message(**)
    text = message.to_s
    return instance_of?(RuntimeError) ? "unhandled exception" : self.class.to_s if text.empty?

    first, newline, rest = text.partition("\n")
    self.class.name ? "#{first} (#{self.class})#{newline}#{rest}" : text
  end

  # As Ruby prints an error that nothing rescued, with its causes.
  def full_message(**options)
    errors = [self]
    while errors.last.respond_to?(:cause) && (cause = errors.last.cause) && errors.none? { |seen| seen.equal?(cause) }
      errors << cause
    end
    errors.map { |error| error.__report(options.except(:order)) }.join
  end

  def __report(options)
    place, *callers = backtrace
    lines = ["#{"#{place}: " if place}#{detailed_message(**options) || self.class}"]
    lines.concat(callers.map { |frame| "\tfrom #{frame}" }).map { |line| "#{line.chomp}\n" }.join
  end
end

class NameError
  def initialize(message = nil, name = nil, receiver: nil)
    super(message)
    @name = name
    @receiver = receiver
  end
end

class NoMethodError
  def initialize(message = nil, name = nil, arguments = nil, receiver: nil)
    super(message, name, receiver: receiver)
    @args = arguments
  end
end

class FrozenError
  attr_reader :receiver

  def initialize(message = nil, receiver: nil)
    super(message)
    @receiver = receiver
  end
end

class KeyError
  attr_reader :receiver, :key

  def initialize(message = "KeyError", receiver: nil, key: nil)
    super(message)
    @receiver = receiver
    @key = key
  end
end
