class Enumerator
  class Lazy
    alias filter select

    def filter_map(&block)
      map(&block).select(&:itself)
    end

    def grep(pattern, &block)
      matches = select { |item| __matches?(pattern, item) }
      block ? matches.map(&block) : matches
    end

    def grep_v(pattern, &block)
      others = reject { |item| __matches?(pattern, item) }
      block ? others.map(&block) : others
    end

    def with_index(offset = 0)
      __counted do |out, item, index|
        yield item, index + offset if block_given?
        out << (block_given? ? item : [item, index + offset])
      end
    end

    def each_with_index(&block)
      with_index(&block)
    end

    def zip(*others)
      __counted do |out, item, index|
        out << [item, *others.map { |other| other.first(index + 1)[index] }]
      end
    end

    def drop(count)
      __counted { |out, item, index| out << item if index >= count }
    end

    def take(count)
      __counted do |out, item, index|
        out << item if index < count
        raise StopIteration if index + 1 >= count
      end
    end

    def eager
      Enumerator.new { |out| each { |item| out << item } }
    end

    # A step that knows each item's place. The count starts afresh with every walk.
    def __counted
      walk = Enumerator.new do |out|
        index = -1
        each { |item| yield out, item, index += 1 }
      end
      Lazy.new(walk)
    end
  end
end
