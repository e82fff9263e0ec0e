module GMR
  module Internal
    # One call of add_overlay, as a running thing. Several scenes may each show the same overlay.
    class Showing < Task
      attr_reader :stage

      def initialize(overlays, stage, updates)
        super()
        @overlays = overlays
        @stage = stage
        @updates = updates
      end

      def updating?
        @updates && __runs?
      end

      # The stage that it belongs to, or nil for the game.
      alias host __scope

      # False while it waits for its scene to be loaded.
      def due?
        stage = host
        __live? && (stage.nil? || stage.loaded?)
      end

      def ended
        @overlays.ended(self)
      end
    end

    # The overlays, in the order that they were added. It is their showings that keep them alive, so
    # that a reload can tell which ones the game has replaced.
    class Overlays
      # Made once, because every frame uses it.
      SETTLE = proc do |showing|
        stage = showing.stage
        stage.running = stage.shown? if stage.loaded?
      end

      attr_reader :showings

      # The block is called when one has ended, and `reconcile` is due.
      def initialize(&on_ended)
        @on_ended = on_ended
        @showings = TaskList.new
        @leaving = []
      end

      def add(stage, updates)
        hint_at_update(stage.scene) unless updates
        showing = Showing.new(self, stage, updates)
        showing.__start
        host = showing.host
        replaced = stage.showings.select { |other| other.host.equal?(host) }
        stage.showings << showing
        @showings << showing
        replaced.each(&:__end)
      end

      def remove(overlay)
        stages.each { |stage| stage.showings.dup.each(&:__end) if matches?(stage, overlay) }
      end

      def include?(overlay)
        stages.any? { |stage| stage.loaded? && matches?(stage, overlay) }
      end

      def ended(showing)
        showing.stage.showings.delete(showing)
        @leaving << showing.stage
        @on_ended.call
      end

      # Unloads the overlays that nothing shows any more, and then loads those that are due. Yields
      # each before it loads.
      def reconcile(&before_opening)
        loop do
          if (stage = next_to_close)
            stage.close
          elsif (stage = stages.find { |candidate| !candidate.loaded? && due?(candidate) })
            open_or_drop(stage, &before_opening)
          else
            break
          end
        end
      end

      # Lets each run while a scene that shows it does.
      def settle
        @showings.each(&SETTLE)
      end

      def stages
        select { true }
      end

      def running
        select(&:__runs?)
      end

      private

      def select
        found = []
        @showings.each { |showing| found << showing.stage if yield showing }
        found.size > 1 ? found.uniq : found
      end

      def matches?(stage, overlay)
        overlay.is_a?(Module) ? stage.scene.is_a?(overlay) : stage.scene.equal?(overlay)
      end

      def due?(stage)
        stage.showings.any?(&:due?)
      end

      def next_to_close
        while (stage = @leaving.shift)
          return stage if stage.loaded? && !due?(stage)
        end
        stages.reverse.find { |candidate| candidate.loaded? && !due?(candidate) }
      end

      def open_or_drop(stage)
        yield stage
        stage.open
      ensure
        remove(stage.scene) unless stage.loaded?
      end

      def hint_at_update(overlay)
        return if overlay.class.instance_method(:update).owner == Scene

        Internal.warn_once("#{overlay.class} defines `update`, which an overlay gets only with " \
                           "SceneManager.add_overlay(overlay, update: true)")
      end
    end
  end
end
