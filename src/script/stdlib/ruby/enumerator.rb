class Enumerator
  # mruby answers with the receiver's own `size`, which made `3.times.size` 8.
  def size
    return @sizer.call(*@args) if @sizer

    case @meth
    when :times then [@obj, 0].max
    when :loop then Float::INFINITY
    when :cycle then @obj.none? { true } ? 0 : @obj.count * (@args.first || Float::INFINITY)
    when :step then __last_step ? count : Float::INFINITY
    when :upto, :downto, :each_slice, :each_cons, :each_byte, :combination, :permutation then count
    else @obj.size if @obj.respond_to?(:size)
    end
  end

  def __last_step
    @obj.is_a?(Range) ? @obj.end : @args.first
  end

  def __sized_by(sizer)
    @sizer = sizer if sizer
    self
  end

  class Yielder
    def to_proc
      proc { |*values| self.yield(*values) }
    end
  end
end
