module GMR
  module Internal
    # One state of a machine, as its definition left it. A list that would be empty is nil.
    class State
      attr_reader :name, :events
      attr_accessor :clip, :enters, :exits, :inputs

      def self.symbol(name, what)
        return name if name.is_a?(Symbol)
        return name.to_sym if name.is_a?(String)

        raise TypeError, "expected a Symbol for #{what}, got #{name.inspect}"
      end

      def initialize(name)
        @name = name
        @events = {}
      end

      def each_transition(&block)
        @events.each_value { |transitions| transitions.each(&block) }
        @inputs&.each(&block)
      end

      # Not done at definition, since a game may map its actions after that.
      def check_actions(owner)
        return if @checked

        @inputs.each { |transition| Input.__check_action(transition.action) }
        @checked = true
      rescue ArgumentError => e
        raise ArgumentError, "in #{owner.class}'s state #{@name.inspect}: #{e.message}"
      end
    end

    # A way to another state, which a guard may close.
    class Transition
      attr_reader :target

      def initialize(target, options, keywords = [:if])
        options.each_key do |key|
          Internal.unknown!("keyword", key, keywords) unless keywords.include?(key)
        end
        @target = State.symbol(target, "a state")
        @guard = options[:if]
        return if @guard.nil? || @guard.is_a?(Symbol) || @guard.respond_to?(:call)

        raise TypeError, "if: takes a lambda or the name of a method, got #{@guard.inspect}"
      end

      def open_to?(owner)
        case @guard
        when nil then true
        when Symbol then owner.__send__(@guard)
        when Proc then Internal.run_on(owner, (owner if @guard.arity == 1), &@guard)
        else @guard.call
        end
      end
    end

    # A transition that an action sets off.
    class InputTransition < Transition
      MOMENTS = %i[pressed released held].freeze

      attr_reader :action

      def initialize(action, target, options)
        super(target, options, %i[when if])
        @action = State.symbol(action, "an action")
        @moment = options.fetch(:when, :pressed)
        Internal.unknown!("when:", @moment, MOMENTS) unless MOMENTS.include?(@moment)
      end

      # A bare `super` would gather its arguments into an Array.
      def open_to?(owner)
        Input.__triggered?(@action, @moment) && super(owner)
      end
    end
  end
end
