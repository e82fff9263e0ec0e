module GMR
  module Internal
    # Picks the scenes and overlays that a frame updates and draws. Their hooks may change them.
    class ScenePlayer
      def initialize(stack)
        @stack = stack
        @overlays = stack.overlays
      end

      # Yields the top scene, and then the overlays that asked for updates.
      def each_updated
        @stack.catch_up
        overlays = @overlays.updating unless @overlays.empty?
        top = @stack.top
        top&.enter { yield top.scene }
        overlays&.each { |stage| stage.enter { yield stage.scene } if stage.active? }
      end

      def draw
        @stack.catch_up
        if (top = @stack.top)
          draw_beneath if top.scene.__transparent?
          draw_pass(top)
        end
        @overlays.running.each { |stage| draw_pass(stage) } unless @overlays.empty?
      end

      private

      def draw_beneath
        stages = @stack.stages
        first = stages.size - 1
        first -= 1 while first > 0 && stages[first].scene.__transparent?
        stages[first...-1].each do |stage|
          draw_pass(stage)
          @overlays.paused_with(stage).each { |overlay| draw_pass(overlay) }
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
