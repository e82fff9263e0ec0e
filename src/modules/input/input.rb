module GMR
  module Input
    Touch = Data.define(:id, :x, :y) do
      def position
        Vec2.new(x, y)
      end
    end

    def self.touches
      __touches.map { |id, x, y| Touch.new(id.to_i, x, y) }
    end

    # As an id, it prints, compares and is copied as its number would be.
    class Callback
      include Comparable

      def <=>(other)
        to_i <=> (other.is_a?(Callback) ? other.to_i : other)
      end

      def to_s
        to_i.to_s
      end

      def dup
        self
      end
      alias clone dup

      def inspect
        condition = active? ? "" : " (ended)"
        "#<Input::Callback #{to_i}, #{__action.inspect} when #{__trigger}#{condition}>"
      end
    end
  end

  module Internal
    # What an `input` block is given. As a BasicObject, it takes `select` or `open` for an action.
    class InputMapper < BasicObject
      def self.run(context, block)
        ::Kernel.raise ::ArgumentError, "give a block: input { |i| i.jump :space }" unless block

        mapper = new(context)
        block.arity == 0 ? mapper.instance_exec(&block) : block.call(mapper)
        ::GMR::Input
      end

      def initialize(context)
        @context = context
      end

      def method_missing(action, *keys, **options)
        ::GMR::Input.map(action, *keys, context: @context, **options)
        self
      end

      def respond_to_missing?(_action, _include_private = false)
        true
      end
    end

    # What the block of `Input.map` is given.
    class ActionMapper < InputMapper
      def action(name, *others, key: nil, keys: nil, **options)
        ::GMR::Input.map(name, *others, key, keys, **options)
        self
      end
    end

    def self.map_actions(block)
      ActionMapper.run(nil, block)
    end
  end
end

module Kernel
  def input(&block)
    GMR::Internal::InputMapper.run(nil, block)
  end

  def input_context(name, &block)
    GMR::Input.__define_context(name)
    block ? GMR::Internal::InputMapper.run(name, block) : GMR::Input
  end
end
