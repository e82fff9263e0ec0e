module GMR
  module Internal
    # What the engine holds of the game's state, for the checksum of a recording.
    def self.state_roots
      SceneManager.stack
    end
  end

  # The stack of scenes and the overlays above it. The methods with `__` are the engine's.
  module SceneManager
    @stack = Internal::SceneStack.new
    @overlays = @stack.overlays
    @player = Internal::ScenePlayer.new(@stack)

    class << self
      def load(scene, **transition)
        change(:load, Internal::Stage.of(scene), nil, transition)
      end
      alias register load

      def push(scene, **transition)
        change(:push, Internal::Stage.of(scene), nil, transition)
      end

      def pop(result = nil, **transition)
        change(:pop, nil, result, transition)
      end

      def current
        @stack.top&.scene
      end

      def stack
        @stack.stages.map(&:scene)
      end

      def add_overlay(overlay, update: false)
        stage = Internal::Stage.of(overlay)
        # What a new scene's `initialize` adds only waits for that scene.
        return overlay if skipping? && Internal::Scope.entered&.status != :initializing

        if @stack.stages.include?(stage)
          raise ArgumentError,
                "this #{stage.name} is on the stack, and cannot be an overlay as well"
        end

        @stack.holding { as_loaded_scene { @overlays.add(stage, update) } }
        @stack.work
        overlay
      end

      def remove_overlay(overlay)
        Internal::Stage.of(overlay) unless overlay.is_a?(Module)
        return self if skipping?

        @stack.holding { @overlays.remove(overlay) }
        @stack.work
        self
      end

      def has_overlay?(overlay)
        @overlays.include?(overlay)
      end

      def update(dt)
        Internal.number(dt, :dt)
        @game_updates = true
        @player.update(:update, dt)
        self
      end

      def draw
        @game_draws = true
        @player.draw
        self
      end

      def inspect
        names = ->(stages) { stages.map(&:name).join(", ") }
        "#<SceneManager stack: [#{names.call(@stack.stages)}], " \
          "overlays: [#{names.call(@overlays.stages.select(&:loaded?))}]>"
      end

      # Pushes a scene for a sequence, and returns the Visit that it is to await.
      def __visit(scene, **transition)
        visit = Internal::Visit.new
        change(:push, Internal::Stage.of(scene), visit, transition)
        visit
      end

      def __fixed_update(step)
        @player.update(:fixed_update, step)
      end

      def __update(dt)
        @player.update(:update, dt) unless @game_updates
      end

      def __draw
        @player.draw unless @game_draws
      end

      def __resized(width, height)
        stage = @stack.top
        stage&.enter { stage.scene.on_resize(width, height) }
      end

      def __lost_focus
        stage = @stack.top
        stage&.enter { stage.scene.on_focus_lost }
      end

      # The reloaded code may no longer call `update` and `draw` itself. If it still does, the flags
      # are set again.
      def __reloaded
        @game_updates = @game_draws = false
        (@stack.stages + @overlays.stages).each do |stage|
          stage.run(:reloaded) if stage.loaded?
        end
      end

      def __quit
        @stack.clear
      end

      # A reload may build a stack only if there is none. One that keeps the stack does not add the
      # overlays again, so they must count as stored.
      def __will_reload
        Internal::Reload.play_owns_stacks = !@stack.stages.empty?
        @stored = @stack.stages.empty? ? nil : @overlays.running
      end

      private

      def change(verb, stage, detail, transition)
        __check_transition(**transition)
        return self if skipping?

        @stack.change(verb, stage, detail)
        __begin_transition(**transition)
        self
      end

      def skipping?
        Internal::Reload.keeps_stacks?
      end

      # A scene that has just replaced itself adds its overlay for the scene that took its place.
      def as_loaded_scene(&block)
        return yield unless Internal::Scope.entered&.status == :unloaded && @stack.top

        @stack.top.enter(&block)
      end
    end
  end
end
