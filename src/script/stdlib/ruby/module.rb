class Module
  # mruby makes everything public, so these only let ordinary Ruby load.
  alias private_constant private
  alias public_constant public
  alias private_class_method private
  alias public_class_method public
  alias public_instance_methods instance_methods
  alias public_method_defined? method_defined?

  alias __module_function module_function
  def module_function(*names)
    names.empty? ? extend(self) : __module_function(*names)
  end
end
