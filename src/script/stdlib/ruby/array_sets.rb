# An Array taken as a set, and the ways to pick from one.
class Array
  def uniq
    seen = {}
    each do |item|
      key = block_given? ? yield(item) : item
      seen[key] = item unless seen.key?(key)
    end
    seen.values
  end

  def uniq!(&block)
    unique = __refuse_if_frozen.uniq(&block)
    replace(unique) unless unique.size == size
  end

  def -(other)
    unwanted = Array.__from(other).__as_keys
    reject { |item| unwanted[item] }
  end

  def &(other)
    wanted = Array.__from(other).__as_keys
    select { |item| wanted.delete(item) }
  end

  def |(other)
    (self + other).uniq
  end

  def difference(*others)
    others.inject(self + [], :-)
  end

  def intersection(*others)
    others.inject(uniq, :&)
  end

  def union(*others)
    [].concat(self, *others).uniq
  end

  def intersect?(other)
    wanted = Array.__from(other).__as_keys
    any? { |item| wanted[item] }
  end

  def __as_keys
    keys = {}
    each { |item| keys[item] = true }
    keys
  end

  alias __product product
  def product(*others, &block)
    others.map! { |other| Array.__from(other) }
    count = others.inject(size) { |total, other| total * other.size }
    raise RangeError, "too big to product" if !block && count.bit_length > 40

    __product(*others, &block)
  end

  def combination(count, &block)
    count = Integer.__index(count)
    return to_enum(:combination, count) { __ways_to_choose(size, count) } unless block

    (self + []).__each_choice(count, 1, &block) if count.between?(0, size)
    self
  end

  def repeated_combination(count, &block)
    count = Integer.__index(count)
    return to_enum(:repeated_combination, count) { __ways_to_choose([size + count - 1, 0].max, count) } unless block

    (self + []).__each_choice(count, 0, &block) if count == 0 || (count > 0 && !empty?)
    self
  end

  def permutation(count = nil, &block)
    return to_enum(:permutation, *[count].compact) { __ways_to_arrange(count || size) } unless block

    count = count.nil? ? size : Integer.__index(count)
    (self + []).__each_arrangement(count, [], [], &block) if count.between?(0, size)
    self
  end

  def repeated_permutation(count, &block)
    count = Integer.__index(count)
    return to_enum(:repeated_permutation, count) { count < 0 ? 0 : size**count } unless block

    (self + []).__each_arrangement(count, [], nil, &block) if count >= 0
    self
  end

  def __ways_to_choose(total, count)
    count.between?(0, total) ? (1..count).inject(1) { |ways, taken| ways * (total - count + taken) / taken } : 0
  end

  def __ways_to_arrange(count)
    count = Integer.__index(count)
    count.between?(0, size) ? ((size - count + 1)..size).inject(1, :*) : 0
  end

  # Each pick's index is at least `gap` past that of the pick before.
  def __each_choice(count, gap)
    indices = Array.new(count) { |place| place * gap }
    place = 0
    while place >= 0
      yield indices.map { |index| self[index] }
      place = count - 1
      place -= 1 while place >= 0 && indices[place] + ((count - 1 - place) * gap) == size - 1
      next if place < 0

      indices[place] += 1
      (place + 1).upto(count - 1) { |later| indices[later] = indices[later - 1] + gap }
    end
  end

  # `used` is nil if an item may come again.
  def __each_arrangement(count, chosen, used, &block)
    return yield chosen.dup if chosen.size == count

    each_with_index do |item, index|
      next if used && used[index]

      used[index] = true if used
      __each_arrangement(count, chosen << item, used, &block)
      chosen.pop
      used[index] = false if used
    end
  end
end
