class Struct
  alias deconstruct to_a

  def each(&block)
    block ? tap { to_a.each(&block) } : to_enum(:each)
  end

  def each_pair(&block)
    block ? tap { __to_h.each(&block) } : to_enum(:each_pair)
  end

  def select(&block)
    block ? to_a.select(&block) : to_enum(:select)
  end
  alias filter select

  alias __to_h to_h
  def to_h(&block)
    __to_h.to_h(&block)
  end

  def dig(key, *rest)
    value = key.is_a?(Symbol) || key.is_a?(String) ? __to_h[key.to_sym] : to_a.at(key)
    rest.empty? ? value : Enumerable.__dig(value, rest)
  end

  def deconstruct_keys(keys)
    Struct.__pick(__to_h, keys)
  end

  # The members that a pattern asks for, by name or by index, up to the first that is missing.
  def self.__pick(members, keys)
    return members if keys.nil?
    raise TypeError, "wrong argument type #{keys.class} (expected Array or nil)" unless keys.is_a?(Array)
    return {} if keys.size > members.size

    keys.each_with_object({}) do |key, picked|
      name = key.is_a?(Symbol) || key.is_a?(String) ? key.to_sym : members.keys.at(key)
      return picked unless members.key?(name)

      picked[key] = members[name]
    end
  end
end

class Data
  alias __to_h to_h
  def to_h(&block)
    __to_h.to_h(&block)
  end

  def deconstruct
    __to_h.values
  end

  def deconstruct_keys(keys)
    Struct.__pick(__to_h, keys)
  end

  def with(**changes)
    changes.empty? ? self : self.class.new(**to_h.merge(changes))
  end
end
