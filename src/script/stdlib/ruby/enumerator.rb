class Enumerator
  # The methods that cannot tell how much they will yield.
  UNSIZED = %i[
    bsearch bsearch_index detect drop_while each_line find find_index gsub gsub! index rindex take_while
  ].freeze

  alias __initialize initialize
  def initialize(*arguments, **keywords, &block)
    block ? __initialize(&block) : __initialize(*arguments, **keywords)
    __sized_by(block && arguments.first)
  end

  # mruby answers with the receiver's own `size`, which made `3.times.size` 8.
  def size
    return @size.respond_to?(:call) ? @size.call(*@args) : @size if @size

    case @meth
    when :times then [@obj, 0].max
    when :loop then Float::INFINITY
    when :upto, :downto then __size_of_count
    when :each_byte then @obj.bytesize
    when :then, :yield_self then 1
    when *UNSIZED then nil
    else __size_from(@obj.respond_to?(:size) ? @obj.size : nil)
    end
  end

  def with_object(memo)
    return to_enum(:with_object, memo) unless block_given?

    each { |*values| yield values.__svalue, memo }
    memo
  end
  alias each_with_object with_object

  def __size_of_count
    return unless @obj.is_a?(Integer)

    Comparable.__sign(@obj <=> @args[0], @obj, @args[0])
    @obj.__step_size(@args[0], @meth == :upto ? 1 : -1, false)
  end

  def __size_from(total)
    return total if total.nil? || total == 0

    case @meth
    when :cycle then @args[0].nil? ? Float::INFINITY : total * [Integer.__index(@args[0]), 0].max
    when :each_slice then total.is_a?(Float) ? total : (total + @args[0] - 1) / @args[0]
    when :each_cons then [total - @args[0] + 1, 0].max
    else total
    end
  end

  def __sized_by(size)
    @size = size
    self
  end

  class << self
    alias __produce produce
    def produce(*initial, &block)
      __produce(*initial, &block).__sized_by(Float::INFINITY)
    end
  end

  class Yielder
    def <<(value)
      @proc.call(value)
      self
    end

    def to_proc
      proc { |*values| self.yield(*values) }
    end
  end

  class Chain
    def size
      @enums.inject(0) do |total, part|
        count = part.size if part.respond_to?(:size)
        count.is_a?(Integer) ? total + count : (return count)
      end
    end
  end
end
