class Hash
  def to_hash
    self
  end

  # mruby walks a copy, and so would visit what the block has deleted.
  def each
    return to_enum(:each) unless block_given?

    keys = self.keys
    values = self.values
    count = keys.size
    index = -1
    while (index += 1) < count
      yield [keys[index], values[index]] if size == count || key?(keys[index])
    end
    self
  end
  alias each_pair each

  def each_key
    block_given? ? each { |pair| yield pair[0] } : to_enum(:each_key)
  end

  def each_value
    block_given? ? each { |pair| yield pair[1] } : to_enum(:each_value)
  end

  def select
    return to_enum(:select) unless block_given?

    chosen = {}
    each { |key, value| chosen[key] = value if yield key, value }
    chosen
  end
  alias filter select

  def reject
    block_given? ? select { |key, value| !yield(key, value) } : to_enum(:reject)
  end

  def fetch(key, default = NO_ARGUMENT)
    return self[key] if key?(key)
    return yield key if block_given?
    return default unless NO_ARGUMENT.equal?(default)

    raise KeyError.new("key not found: #{key.inspect}", receiver: self, key: key)
  end

  def to_h(&block)
    block ? to_a.to_h(&block) : self
  end

  def transform_keys(names = nil)
    return to_enum(:transform_keys) unless names || block_given?

    to_h do |key, value|
      next [names[key], value] if names&.key?(key)

      [block_given? ? yield(key) : key, value]
    end
  end

  def transform_keys!(names = nil, &block)
    names || block ? replace(transform_keys(names, &block)) : to_enum(:transform_keys!)
  end

  # The same in any order, as == is.
  def hash
    to_a.inject(size) { |mixed, pair| mixed ^ pair.hash }
  end

  def assoc(key)
    [key, self[key]] if key?(key)
  end

  def rassoc(value)
    find { |_, other| other == value }
  end
end
