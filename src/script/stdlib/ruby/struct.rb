class Struct
  def each(&block)
    block ? tap { to_a.each(&block) } : to_enum(:each)
  end

  def each_pair(&block)
    block ? tap { to_h.each(&block) } : to_enum(:each_pair)
  end

  alias __to_h to_h
  def to_h(&block)
    __to_h.to_h(&block)
  end
end

class Data
  alias __to_h to_h
  def to_h(&block)
    __to_h.to_h(&block)
  end

  # mruby's depends on identity, which makes equal values different keys. The class is left out,
  # because a reload replaces it.
  def hash
    __to_h.values.hash
  end

  def with(**changes)
    changes.empty? ? self : self.class.new(**to_h.merge(changes))
  end
end
