class MatchData
  alias length size

  def [](key, length = nil)
    return to_a[key, length] if length
    return match(key) if key.is_a?(String) || key.is_a?(Symbol)

    key.is_a?(Integer) && key >= 0 && key < size ? match(key) : to_a[key]
  end

  def captures
    to_a.drop(1)
  end

  alias deconstruct captures

  def deconstruct_keys(keys)
    Struct.__pick(named_captures(symbolize_names: true), keys)
  end

  def match_length(key)
    match(key)&.size
  end

  def byteoffset(key)
    [bytebegin(key), byteend(key)]
  end

  def names
    regexp.names
  end

  def named_captures(symbolize_names: false)
    names.to_h { |name| [symbolize_names ? name.to_sym : name, match(name)] }
  end

  def values_at(*keys)
    keys.flat_map { |key| key.is_a?(Range) ? to_a.values_at(key) : [self[key]] }
  end

  def offset(key)
    [self.begin(key), self.end(key)]
  end

  # A match cannot change, so it serves as its own copy.
  alias dup itself
  alias clone itself

  def ==(other)
    other.is_a?(MatchData) && __identity == other.__identity
  end
  alias eql? ==

  def hash
    __identity.hash
  end

  def inspect
    groups = regexp.__group_names.each_with_index.map do |name, index|
      " #{name || (index + 1)}:#{match(index + 1).inspect}"
    end
    "#<MatchData #{to_s.inspect}#{groups.join}>"
  end

  def __identity
    [regexp, string, bytebegin(0), byteend(0)]
  end
end
