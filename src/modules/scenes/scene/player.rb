module GMR
  module Internal
    # Picks the scenes and overlays that a frame updates and draws. Their hooks may change them.
    #
    # A block is allocated each time that it is reached, so the walks over the overlays use procs
    # that are made once. Each walk has a number, which keeps an overlay that several scenes show
    # to one turn.
    class ScenePlayer
      def initialize(stack)
        @stack = stack
        @showings = stack.overlays.showings
        @updates = @draws = 0
        @choose = proc { |showing| showing.stage.update_due = @updates if showing.updating? }
        @update_chosen = proc { |showing| update_chosen(showing.stage) if showing.updating? }
        @draw_running = proc { |showing| draw_once(showing.stage) if showing.__runs? }
        @draw_paused = proc { |showing| draw_paused(showing) }
      end

      # Calls a hook of the top scene, and then of the overlays that had asked for updates by then.
      def update(hook, seconds)
        @stack.catch_up
        @updates += 1
        @hook = hook
        @seconds = seconds
        @showings.each(&@choose)
        @stack.top&.run(hook, seconds)
        @showings.each(&@update_chosen)
      end

      def draw
        @stack.catch_up
        if (top = @stack.top)
          draw_beneath if top.scene.__transparent?
          draw_pass(top)
        end
        @draws += 1
        @showings.each(&@draw_running)
      end

      private

      def update_chosen(stage)
        return unless stage.update_due == @updates && stage.active?

        stage.update_due = nil
        stage.run(@hook, @seconds)
      end

      def draw_beneath
        stages = @stack.stages
        index = top = stages.size - 1
        index -= 1 while index > 0 && stages[index].scene.__transparent?
        while index < top && (stage = stages[index])
          @draws += 1
          draw_once(stage)
          @showings.each(&@draw_paused)
          index += 1
        end
      end

      # A paused overlay is drawn with the scene, or the overlay, that shows it.
      def draw_paused(showing)
        draw_once(showing.stage) if showing.host&.drawn_in == @draws && !showing.stage.active?
      end

      def draw_once(stage)
        return if stage.drawn_in == @draws

        stage.drawn_in = @draws
        draw_pass(stage)
      end

      def draw_pass(stage)
        return unless stage.loaded?

        Graphics.__new_pass
        stage.run(:draw)
      end
    end
  end
end
