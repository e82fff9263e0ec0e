# Constants by a path, such as "Enemies::Bat", which is how saved data names a class.
class Module
  alias __const_get const_get
  def const_get(name, inherit = true) # rubocop:disable Style/OptionalBooleanParameter
    return __const_get(name) if inherit && name.is_a?(Symbol) && __const_defined?(name)

    start, names = __constant_path(name)
    names.each_with_index.inject(start) do |outer, (part, index)|
      raise TypeError, "#{outer.inspect} does not refer to class/module" unless outer.is_a?(Module)

      holder = index == 0 ? outer.__holder_of(part, inherit) : (outer if outer.__const_defined?(part, inherit))
      holder ? holder.__const_get(part) : outer.const_missing(part)
    end
  end

  alias __const_defined? const_defined?
  def const_defined?(name, inherit = true) # rubocop:disable Style/OptionalBooleanParameter
    outer, names = __constant_path(name)
    last = names.pop
    names.each do |part|
      outer = outer.__holder_of(part, inherit)&.__const_get(part)
      return false unless outer.is_a?(Module)
    end
    !outer.__holder_of(last, inherit).nil?
  end

  def __constant_path(name)
    return [self, [name]] if name.is_a?(Symbol)

    path = String.__from(name)
    names = path.delete_prefix("::").split("::", -1)
    raise NameError.new("wrong constant name #{path}", name) if names.empty? || names.include?("")

    [path.start_with?("::") ? Object : self, names.map(&:to_sym)]
  end

  # What to ask for a constant, or nil if there is none. A module also sees the top level.
  def __holder_of(name, inherit)
    return self if __const_defined?(name, inherit)

    Object if inherit && !is_a?(Class) && Object.__const_defined?(name)
  end
end
