class Set
  def freeze
    @hash.freeze
    super
  end

  def compare_by_identity
    @hash.compare_by_identity
    self
  end

  def compare_by_identity?
    @hash.compare_by_identity?
  end

  def replace(items)
    return self if equal?(items)
    raise ArgumentError, "value must be enumerable" unless items.respond_to?(:each)
    return clear.merge(items) unless items.is_a?(Set)

    @hash.replace(items.__get_hash)
    self
  end

  # Walks the smaller of two Sets.
  def &(other)
    raise ArgumentError, "value must be enumerable" unless other.respond_to?(:each)

    walked, asked = other.is_a?(Set) && other.size > size ? [self, other] : [other, self]
    common = self.class.new
    walked.each { |item| common << item if asked.include?(item) }
    common
  end
  alias intersection &

  def reset
    @hash.rehash
    self
  end

  # With two parameters, the block says whether one item leads to another, and items that lead to
  # each other, by any way, go together.
  def divide(&block)
    return to_enum(:divide) unless block
    return Set.new(classify(&block).values) unless block.arity == 2

    links = to_h { |item| [item, select { |other| yield item, other }] }
    reach = to_h do |item|
      found = Set[item]
      queue = [item]
      queue.each { |from| links[from].each { |to| queue << to if found.add?(to) } }
      [item, found]
    end
    to_set { |item| self.class.new(reach[item].select { |other| reach[other].include?(item) }) }
  end
end
