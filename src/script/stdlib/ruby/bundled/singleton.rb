module Singleton
  module SingletonClassMethods
    # The instance lasts through a reload.
    def instance
      @singleton__instance__ ||= new # rubocop:disable Naming/MemoizedInstanceVariableName
    end

    def _load(_text)
      instance
    end
  end

  def self.included(type)
    raise TypeError, "Inclusion of the OO-Singleton module in module #{type}" unless type.is_a?(Class)

    type.extend(SingletonClassMethods)
    type.private_class_method(:new, :allocate)
  end

  def clone(**)
    raise TypeError, "can't clone instance of singleton #{self.class}"
  end

  def dup
    raise TypeError, "can't dup instance of singleton #{self.class}"
  end

  def _dump(_depth = -1)
    ""
  end
end

GMR::Internal::Bundled.adopt(:Singleton)
