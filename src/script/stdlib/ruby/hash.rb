class Hash
  def self.[](*items)
    hash = allocate
    if items.size == 1
      other = Hash.try_convert(items[0])
      return hash.__merge(other) if other

      pairs = Array.try_convert(items[0]) || (items[0].to_a if items[0].respond_to?(:to_a))
    end
    raise ArgumentError, "odd number of arguments for Hash" unless pairs || items.size.even?

    (pairs || items.each_slice(2)).each do |item|
      pair = Array.try_convert(item)
      raise ArgumentError, "wrong element type #{item.class} (expected array)" unless pair
      raise ArgumentError, "invalid number of elements (#{pair.size} for 1..2)" unless pair.size.between?(1, 2)

      hash.store(pair[0], pair[1])
    end
    hash
  end

  def to_hash
    self
  end

  def deconstruct_keys(_keys)
    self
  end

  # A walk sees each value as it is by then, and skips keys that were deleted or added meanwhile.
  def each(&block)
    return to_enum(:each) unless block

    apart = block.arity > 1 && !block.lambda? # which needs no Array for the pair
    last = __last_stamp
    at = 0
    while (at = __next_stamp(at, last))
      apart ? yield(__key_at(at), __value_at(at)) : yield(__pair_at(at))
    end
    self
  end
  alias each_pair each
  alias __each_pair each

  def each_key
    return to_enum(:each_key) unless block_given?

    last = __last_stamp
    at = 0
    yield __key_at(at) while (at = __next_stamp(at, last))
    self
  end

  def each_value
    return to_enum(:each_value) unless block_given?

    last = __last_stamp
    at = 0
    yield __value_at(at) while (at = __next_stamp(at, last))
    self
  end

  def select
    return to_enum(:select) unless block_given?

    chosen = __empty_like
    __each_pair { |key, value| chosen[key] = value if yield key, value }
    chosen
  end
  alias filter select

  def reject
    block_given? ? select { |key, value| !yield(key, value) } : to_enum(:reject)
  end

  def delete_if
    return to_enum(:delete_if) unless block_given?

    __refuse_if_frozen.__each_pair { |key, value| __delete(key) if yield key, value }
  end

  def keep_if
    block_given? ? delete_if { |key, value| !yield(key, value) } : to_enum(:keep_if)
  end

  def reject!(&block)
    return to_enum(:reject!) unless block

    self unless size == delete_if(&block).size
  end

  def select!(&block)
    return to_enum(:select!) unless block

    self unless size == keep_if(&block).size
  end
  alias filter! select!

  def fetch(key, default = NO_ARGUMENT)
    return self[key] if key?(key)
    return yield key if block_given?

    NO_ARGUMENT.equal?(default) ? __missing_key(key, "key not found: #{key.inspect}") : default
  end

  def dig(key, *rest)
    rest.empty? ? self[key] : Enumerable.__dig(self[key], rest)
  end

  def merge(*others, &block)
    block ? dup.merge!(*others, &block) : dup.__merge(*others)
  end

  def merge!(*others)
    return __refuse_if_frozen.__merge(*others) unless block_given?

    __refuse_if_frozen
    others.each do |other|
      Hash.__from(other).__each_pair { |key, value| store(key, key?(key) ? yield(key, self[key], value) : value) }
    end
    self
  end
  alias update merge!

  def <=(other)
    other = Hash.__from(other)
    size <= other.size && all? { |key, value| other.key?(key) && other[key] == value }
  end

  def <(other)
    other = Hash.__from(other)
    size < other.size && self <= other
  end

  def >=(other)
    Hash.__from(other) <= self
  end

  def >(other)
    Hash.__from(other) < self
  end

  def to_h
    return instance_of?(Hash) ? self : {}.replace(self) unless block_given?

    hash = {}
    __each_pair { |key, value| hash.__store_pair(yield(key, value)) }
    hash
  end

  def to_proc
    hash = self
    ->(key) { hash[key] }
  end

  def invert
    to_h { |key, value| [value, key] }
  end

  alias __slice slice
  def slice(*keys)
    return __slice(*keys) unless compare_by_identity?

    keys.each_with_object(__empty_like) { |key, part| part[key] = fetch(key) if key?(key) }
  end

  def except(*keys)
    keys.each_with_object(__empty_like.__merge(self)) { |key, rest| rest.__delete(key) }
  end

  def transform_keys(names = nil)
    return to_enum(:transform_keys) unless names || block_given?

    names &&= Hash.__from(names)
    to_h do |key, value|
      next [names[key], value] if names&.key?(key)

      [block_given? ? yield(key) : key, value]
    end
  end

  def transform_keys!(names = nil, &block)
    return to_enum(:transform_keys!) unless names || block

    changed = __refuse_if_frozen.transform_keys(names, &block)
    clear.__merge(changed)
  end

  def transform_values(&block)
    block ? __empty_like.__merge(self).transform_values!(&block) : to_enum(:transform_values)
  end

  def transform_values!
    return to_enum(:transform_values!) unless block_given?

    __refuse_if_frozen.__each_pair { |key, value| store(key, yield(value)) }
  end

  def assoc(key)
    [key, self[key]] if key?(key)
  end

  def rassoc(value)
    find { |_, other| other == value }
  end

  alias __default_proc= default_proc=
  def default_proc=(callable)
    callable = callable.to_proc if callable.respond_to?(:to_proc)
    unless callable.nil? || callable.respond_to?(:call)
      raise TypeError, "wrong default_proc type #{callable.class} (expected Proc/nil)"
    end

    self.__default_proc = callable
  end

  def __empty_like
    compare_by_identity? ? {}.compare_by_identity : {}
  end

  def __missing_key(key, message)
    raise KeyError.new(message, receiver: self, key: key)
  end

  def __store_pair(item)
    pair = Array.try_convert(item)
    raise TypeError, "wrong element type #{item.class} (expected array)" unless pair
    raise ArgumentError, "element has wrong array length (expected 2, was #{pair.size})" unless pair.size == 2

    self[pair[0]] = pair[1]
  end
end
