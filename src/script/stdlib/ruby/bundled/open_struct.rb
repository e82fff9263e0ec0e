class OpenStruct
  def initialize(fields = nil)
    @table = {}
    fields&.each_pair { |name, value| self[name] = value }
  end

  def initialize_copy(other)
    @table = other.to_h
  end

  def [](name)
    @table[name.to_sym]
  end

  def []=(name, value)
    __refuse_if_frozen
    @table[name.to_sym] = value
  end

  def dig(name, *rest)
    @table.dig(name.to_sym, *rest)
  end

  def delete_field(name)
    __refuse_if_frozen
    @table.delete(name.to_sym) { raise NameError.new("no field '#{name}' in #{inspect}", name) }
  end

  def each_pair(&block)
    block ? tap { @table.each_pair(&block) } : to_enum(:each_pair) { @table.size }
  end

  def to_h(&block)
    @table.dup.to_h(&block)
  end

  def ==(other)
    other.instance_of?(self.class) && @table == other.to_h
  end

  def eql?(other)
    other.instance_of?(self.class) && @table.eql?(other.to_h)
  end

  def hash
    @table.hash
  end

  def inspect
    return "#<#{self.class} ...>" if __inspect_recursive?

    "#<#{self.class}#{@table.map { |name, value| " #{name}=#{value.inspect}" }.join(',')}>"
  end
  alias to_s inspect

  def method_missing(name, *arguments)
    return self[name.to_s.chop] = arguments[0] if name.end_with?("=") && arguments.size == 1

    arguments.empty? ? @table[name] : super
  end

  def respond_to_missing?(name, _private = false)
    @table&.key?(name.to_s.chomp("=").to_sym) || false
  end
end

GMR::Internal::Bundled.adopt(:OpenStruct)
