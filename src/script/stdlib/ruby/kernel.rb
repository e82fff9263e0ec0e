module Kernel
  # mruby's Integer() and Float() come here when they are given keywords.
  def __convert(name, *arguments, exception: true)
    unless [true, false].include?(exception)
      raise ArgumentError, "expected true or false as exception: #{exception.inspect}"
    end
    return __send__(name, *arguments) if exception

    begin
      __send__(name, *arguments)
    rescue StandardError
      nil
    end
  end

  # mruby's drops the keywords and the block.
  def to_enum(name = :each, *arguments, **keywords, &size)
    Enumerator.new(self, name, *arguments, **keywords).__sized_by(size)
  end
  alias enum_for to_enum

  def pp(*objects)
    objects.each { |object| puts object.pretty_inspect }
    objects.size <= 1 ? objects.first : objects
  end

  def pretty_inspect
    "#{__pretty(0, 0, [])}\n"
  end

  # Like `inspect`, but an Array or Hash too wide for a line has one line for each item. The text
  # starts at `column`, `after` characters will follow it, and `outer` is what contains it.
  def __pretty(column, after, outer)
    flat = inspect
    return flat if column + flat.size + after < 80 || !(is_a?(Array) || is_a?(Hash))
    return is_a?(Hash) ? "{...}" : "[...]" if outer.any? { |other| equal?(other) }

    inside = outer + [self]
    lines = each_with_index.map do |item, index|
      following = index == size - 1 ? after + 1 : 1
      next item.__pretty(column + 1, following, inside) if is_a?(Array)

      key = "#{item[0].inspect}=>"
      line = key + item[1].inspect
      next line if column + 1 + line.size + following < 80

      "#{key}\n#{' ' * (column + 2)}#{item[1].__pretty(column + 2, following, inside)}"
    end
    flat[0] + lines.join(",\n#{' ' * (column + 1)}") + flat[-1]
  end
end

class NilClass
  def =~(_other)
    nil
  end
end
