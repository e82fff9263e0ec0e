module GMR
  module Internal
    # The `self` of a `state_machine` block.
    class MachineDefinition
      # The block's states by name, in the order of their definition.
      def self.read(owner, &block)
        states = {}
        definition = new(owner, states)
        Internal.run_on(definition, definition, &block)
        raise ArgumentError, "a state_machine needs at least one `state`" if states.empty?

        states.each_value do |state|
          state.each_transition do |transition|
            next if states.key?(transition.target)

            Internal.warn_once("#{owner.class}'s state #{state.name.inspect} leads to " \
                               "#{transition.target.inspect}, which is not a state")
          end
        end
      end

      def initialize(owner, states)
        @__owner = owner
        @__states = states
      end

      def state(name, &block)
        name = State.symbol(name, "a state")
        state = @__states[name] ||= State.new(name)
        definition = StateDefinition.new(@__owner, state)
        Internal.run_on(definition, definition, &block) if block
        self
      end

      def method_missing(name, *arguments, **keywords, &block)
        return super unless @__owner.respond_to?(name, true)

        @__owner.__send__(name, *arguments, **keywords, &block)
      end

      def respond_to_missing?(name, _private = false)
        @__owner.respond_to?(name, true)
      end
    end

    # The `self` of a `state` block. It has no methods of Object's, since an action may have any
    # name: `throw :throwing`, `select :chosen`.
    class StateDefinition < BasicObject
      def initialize(owner, state)
        @__owner = owner
        @__state = state
      end

      def animate(clip)
        @__state.clip = State.symbol(clip, "a clip")
        self
      end

      def enter(&block)
        ::Kernel.raise ::ArgumentError, "enter: a block is needed" unless block
        (@__state.enters ||= []) << block
        self
      end

      def exit(&block)
        ::Kernel.raise ::ArgumentError, "exit: a block is needed" unless block
        (@__state.exits ||= []) << block
        self
      end

      def on(event, target, **options)
        (@__state.events[State.symbol(event, "an event")] ||= []) << Transition.new(target, options)
        self
      end

      def on_input(action, target, **options)
        (@__state.inputs ||= []) << InputTransition.new(action, target, options)
        self
      end

      # For `enter(&method(:land))`.
      def method(name)
        @__owner.method(name)
      end

      # `jump :air` and `jump.hold :air`. A call of any other shape is meant for the owner.
      def method_missing(name, *arguments, **options, &block) # rubocop:disable Style/MissingRespondToMissing
        if block || arguments.size > 1 || !arguments.all?(::Symbol)
          @__owner.__send__(name, *arguments, **options, &block)
        elsif arguments.empty?
          ActionDefinition.new(self, name)
        else
          on_input(name, arguments.first, **options)
        end
      end
    end

    # The `jump` of `jump.press :air`.
    class ActionDefinition
      def initialize(state, action)
        @state = state
        @action = action
      end

      def press(target, **options)
        @state.on_input(@action, target, **options, when: :pressed)
      end

      def hold(target, **options)
        @state.on_input(@action, target, **options, when: :held)
      end

      def release(target, **options)
        @state.on_input(@action, target, **options, when: :released)
      end

      def inspect
        "`#{@action}`, which names an action inside a `state`"
      end
    end
  end
end
