class Symbol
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
