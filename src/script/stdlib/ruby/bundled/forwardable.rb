module Forwardable
  def def_instance_delegator(accessor, method, name = method)
    define_method(name, &GMR::Internal::Delegation.forwarder(accessor, method))
  end
  alias def_delegator def_instance_delegator

  def def_instance_delegators(accessor, *methods)
    methods.each { |method| def_instance_delegator(accessor, method) }
  end
  alias def_delegators def_instance_delegators

  def instance_delegate(accessors)
    accessors.each { |methods, accessor| def_instance_delegators(accessor, *methods) }
  end
  alias delegate instance_delegate
end

module SingleForwardable
  def def_single_delegator(accessor, method, name = method)
    define_singleton_method(name, &GMR::Internal::Delegation.forwarder(accessor, method))
  end
  alias def_delegator def_single_delegator

  def def_single_delegators(accessor, *methods)
    methods.each { |method| def_single_delegator(accessor, method) }
  end
  alias def_delegators def_single_delegators

  def single_delegate(accessors)
    accessors.each { |methods, accessor| def_single_delegators(accessor, *methods) }
  end
  alias delegate single_delegate
end

module GMR
  module Internal
    Bundled.adopt(:Forwardable)
    Bundled.adopt(:SingleForwardable)

    module Delegation
      # The body of a method that passes its call on. `accessor` names an instance variable or a
      # method, or else is an expression such as "self.class" or "LIMITS".
      def self.forwarder(accessor, method)
        text = accessor.to_s
        name = text.to_sym
        way = if !text.delete_prefix("@").delete("a-zA-Z0-9_?!").empty? || text == "self" then :instance_eval
              elsif text.start_with?("@") then :instance_variable_get
              elsif text[0].between?("A", "Z") then :const_get
              else
                :__send__
              end
        proc do |*arguments, **keywords, &block|
          holder = way == :const_get && !is_a?(Module) ? self.class : self
          holder.__send__(way, way == :instance_eval ? text : name).__send__(method, *arguments, **keywords, &block)
        end
      end
    end
  end
end
