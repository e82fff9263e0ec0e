class Enumerator
  class Lazy
    def initialize(source, size = nil, &block)
      super(size) do |out, *arguments|
        source.each(*arguments) { |*values| block ? yield(out, *values) : out.yield(*values) }
      rescue StopIteration
        nil
      end
    end

    def lazy
      self
    end

    def force(*arguments)
      to_a(*arguments)
    end

    def eager
      Enumerator.new(size) { |out| each { |*values| out.yield(*values) } }
    end

    def to_enum(name = :each, *arguments, &size)
      plain = Enumerator.method_defined?(name) && !Kernel.method_defined?(name) ? eager : self
      Lazy.new(Enumerator.new(plain, name, *arguments), size && -> { yield(*arguments) })
    end
    alias enum_for to_enum

    def map(&block)
      __need(block, :map)
      Lazy.new(self, size) { |out, *values| out << yield(*values) }
    end
    alias collect map

    def flat_map(&block)
      __need(block, :flat_map)
      Lazy.new(self) do |out, *values|
        result = yield(*values)
        items = result.respond_to?(:force) && result.respond_to?(:each) ? result : Array.__nested(result)
        items ||= result.is_a?(Enumerable) && !result.is_a?(Enumerator) ? result : [result]
        items.each { |item| out << item }
      end
    end
    alias collect_concat flat_map

    def select(&block)
      __need(block, :select)
      Lazy.new(self) { |out, *values| out << values.__svalue if yield values.__svalue }
    end
    alias filter select
    alias find_all select

    def reject(&block)
      __need(block, :reject)
      select { |item| !yield(item) }
    end

    def filter_map(&block)
      __need(block, :filter_map)
      map(&block).select(&:itself)
    end

    def compact
      reject(&:nil?)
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
      __stage(size) do |out|
        index = Integer.__from(offset || 0) - 1
        each_entry do |item|
          index += 1
          yield item, index if block_given?
          out << (block_given? ? item : [item, index])
        end
      end
    end

    def each_with_index(&block)
      with_index(&block)
    end

    def zip(*others, &block)
      return super if block

      others.map! { |other| Enumerable.__zip_source(other) }
      __stage(size) { |out| eager.zip(*others) { |row| out << row } }
    end

    def take(count)
      count = Integer.__index(count)
      raise ArgumentError, "attempt to take negative size" if count < 0

      __stage(size && [size, count].min) do |out|
        next if (left = count) == 0

        each_entry do |item|
          out << item
          break if (left -= 1) == 0
        end
      end
    end

    def take_while(&block)
      __need(block, :take_while)
      __stage(nil) { |out| each { |*values| yield(*values) ? out << values.__svalue : break } }
    end

    def drop(count)
      count = Integer.__index(count)
      raise ArgumentError, "attempt to drop negative size" if count < 0

      __stage(size && [size - count, 0].max) do |out|
        left = count
        each_entry { |item| out << item if (left -= 1) < 0 }
      end
    end

    def drop_while(&block)
      __need(block, :drop_while)
      __stage(nil) do |out|
        dropping = true
        each { |*values| out << values.__svalue unless dropping &&= yield(*values) }
      end
    end

    def uniq
      __stage(nil) do |out|
        seen = Set.new
        each_entry { |item| out << item if seen.add?(block_given? ? yield(item) : item) }
      end
    end

    %i[chunk chunk_while slice_after slice_before slice_when].each do |name|
      define_method(name) { |*arguments, &block| eager.__send__(name, *arguments, &block).lazy }
    end

    # A step whose block runs anew for every walk, and so may keep a count.
    def __stage(size, &walk)
      Lazy.new(Enumerator.new(&walk), size)
    end

    def __need(block, name)
      raise ArgumentError, "tried to call lazy #{name} without a block" unless block
    end
  end
end
