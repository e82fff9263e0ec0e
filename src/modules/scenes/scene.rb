module GMR
  # One screen of a game. A subclass defines whichever hooks it needs.
  class Scene
    class << self
      # What `initialize` starts belongs to the scene, so its stage comes first.
      def new(*arguments, **keywords, &block)
        scene = allocate
        scene.__stage.build { scene.__send__(:initialize, *arguments, **keywords, &block) }
        scene
      end

      def input_context(name, &definition)
        unless name.nil? || name.is_a?(Symbol) || name.is_a?(String)
          raise TypeError, "input_context: expected a Symbol, got #{name.inspect}"
        end

        super(name, &definition) if definition
        context = name&.to_sym
        define_method(:__input_context) { context }
        self
      end

      def transparent(see_through = true) # rubocop:disable Style/OptionalBooleanParameter
        define_method(:__transparent?) { see_through }
        self
      end
    end

    def init; end
    def fixed_update(_step); end
    def update(_dt); end
    def draw; end
    def pause; end
    def resume; end
    def unload; end
    def reloaded; end
    def on_resize(_width, _height); end
    def on_focus_lost; end

    def persist
      __stage.showings.dup.each(&:persist)
      self
    end

    def inspect
      "#<#{self.class} #{__stage.condition}>"
    end

    def __input_context; end

    def __transparent?
      false
    end

    # A copy of a scene gets a stage of its own.
    def __stage
      @__stage = Internal::Stage.new(self) unless @__stage&.scene.equal?(self)
      @__stage
    end
  end
end
