class Symbol
  alias == equal?

  @procs = {}

  # The JIT reads this too.
  def self.__procs
    @procs
  end

  alias __to_proc to_proc
  def to_proc
    Symbol.__procs[self] ||= __to_proc
  end

  def =~(other)
    to_s =~ other
  end

  def match(*arguments, &block)
    to_s.match(*arguments, &block)
  end

  def match?(*arguments)
    to_s.match?(*arguments)
  end

  def [](*where)
    to_s[*where]
  end

  def start_with?(*prefixes)
    to_s.start_with?(*prefixes)
  end

  def end_with?(*suffixes)
    to_s.end_with?(*suffixes)
  end

  def succ
    to_s.succ.to_sym
  end

  def swapcase
    to_s.swapcase.to_sym
  end
end
