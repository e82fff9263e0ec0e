class Proc
  def >>(other)
    Proc.__compose(self, other)
  end

  def <<(other)
    Proc.__compose(other, self)
  end

  # It is a lambda unless what takes its arguments is a plain Proc.
  def self.__compose(first, second)
    raise TypeError, "callable object is expected" unless first.respond_to?(:call) && second.respond_to?(:call)
    if first.is_a?(Proc) && !first.lambda?
      return proc { |*arguments, **keywords, &block| second.call(first.call(*arguments, **keywords, &block)) }
    end

    ->(*arguments, **keywords, &block) { second.call(first.call(*arguments, **keywords, &block)) }
  end
end

class Method
  alias === call

  def >>(other)
    Proc.__compose(self, other)
  end

  def <<(other)
    Proc.__compose(other, self)
  end

  def curry(count = nil)
    least = arity < 0 ? -arity - 1 : arity
    most = parameters.assoc(:rest) ? nil : parameters.count { |kind, _| %i[req opt].include?(kind) }
    count ||= least
    unless (least..most).cover?(count)
      expected = least == most ? least : (least..most)
      raise ArgumentError, "wrong number of arguments (given #{count}, expected #{expected})"
    end

    to_proc.curry(count)
  end
end
