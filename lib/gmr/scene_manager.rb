module GMR
  # The stack of scenes and the overlays above it. The methods with `__` are the engine's.
  module SceneManager
    @stack = Internal::SceneStack.new
    @overlays = @stack.overlays

    class << self
      def load(scene)
        change(:load, Internal::Stage.of(scene))
      end
      alias register load

      def push(scene)
        change(:push, Internal::Stage.of(scene))
      end

      def pop
        change(:pop)
      end

      def current
        @stack.top&.scene
      end

      def add_overlay(overlay, update: false)
        stage = Internal::Stage.of(overlay)
        return overlay if skipping?
        if @stack.stages.include?(stage)
          raise ArgumentError, "this #{stage.name} is on the stack, and cannot be an overlay as well"
        end

        @stack.holding { as_loaded_scene { @overlays.add(stage, update) } }
        @stack.work
        remember_stack
        overlay
      end

      def remove_overlay(overlay)
        Internal::Stage.of(overlay) unless overlay.is_a?(Module)
        return self if skipping?

        @stack.holding { @overlays.remove(overlay) }
        @stack.work
        remember_stack
        self
      end

      def has_overlay?(overlay)
        @overlays.include?(overlay)
      end

      def update(dt)
        Internal.number(dt, "dt")
        @game_updates = true
        each_updated { |scene| scene.update(dt) }
        self
      end

      def draw
        @game_draws = true
        draw_all
        self
      end

      def inspect
        names = ->(stages) { stages.map(&:name).join(", ") }
        "#<SceneManager stack: [#{names.call(@stack.stages)}], " \
          "overlays: [#{names.call(@overlays.stages.select(&:loaded?))}]>"
      end

      def __fixed_update(step)
        each_updated { |scene| scene.fixed_update(step) }
      end

      def __update(dt)
        each_updated { |scene| scene.update(dt) } unless @game_updates
      end

      def __draw
        draw_all unless @game_draws
      end

      def __resized(width, height)
        stage = @stack.top
        stage&.enter { stage.scene.on_resize(width, height) }
      end

      # The new code may no longer drive the manager, and says so again if it does.
      def __reloaded
        @game_updates = @game_draws = false
        remember_stack
        (@stack.stages + @overlays.stages).each do |stage|
          stage.enter { stage.scene.reloaded } if stage.loaded?
        end
      end

      def __quit
        @stack.clear
      end

      private

      def change(verb, stage = nil)
        @stack.change(verb, stage) unless skipping?
        self
      ensure
        remember_stack
      end

      def skipping?
        @had_stack && System.reloading?
      end

      # A reload that finds no stack may build one. One that finds a stack does not add the
      # overlays again, and so those must count as stored.
      def remember_stack
        return if System.reloading?

        @had_stack = !@stack.stages.empty?
        @stored = @had_stack ? @overlays.running : nil
      end

      # A scene that has just replaced itself adds its overlay for the scene that took its place.
      def as_loaded_scene(&block)
        return yield unless Internal::Scope.entered&.status == :unloaded && @stack.top

        @stack.top.enter(&block)
      end

      def each_updated
        @stack.settle
        overlays = @overlays.updating unless @overlays.empty?
        top = @stack.top
        top&.enter { yield top.scene }
        overlays&.each { |stage| stage.enter { yield stage.scene } if stage.active? }
      end

      def draw_all
        @stack.settle
        draw_scenes if @stack.top
        @overlays.running.each { |stage| draw_pass(stage) } unless @overlays.empty?
      end

      def draw_scenes
        stages = @stack.stages
        first = stages.size - 1
        first -= 1 while first > 0 && stages[first].scene.__transparent?
        stages.drop(first).each do |stage|
          beneath = !stage.equal?(@stack.top)
          draw_pass(stage)
          @overlays.paused_with(stage).each { |overlay| draw_pass(overlay) } if beneath
        end
      end

      def draw_pass(stage)
        return unless stage.loaded?

        Graphics.__new_pass
        stage.enter { stage.scene.draw }
      end
    end
  end
end
