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
        @arriving = []
        @waiting = []
        @touched = []
      end

      # A scene, or an overlay that shows others, has loaded, unloaded or paused. That may bear on any
      # overlay. Any other change concerns one, and costs the same however many there are.
      def host_changed
        @rescan = @unsettled = true
      end

      def add(stage, updates)
        hint_at_update(stage.scene) unless updates
        showing = Showing.new(self, stage, updates)
        showing.__start
        host = showing.host
        replaced = stage.showings.select { |other| other.host.equal?(host) }
        stage.showings << showing
        @showings << showing
        host&.shows_overlays = true
        @arriving << stage
        @touched << stage
        replaced.each(&:__end)
      end

      def remove(overlay)
        matching(overlay).each { |stage| stage.showings.dup.each(&:__end) }
      end

      def include?(overlay)
        matching(overlay).any? { |stage| stage.loaded? && !stage.showings.empty? }
      end

      def ended(showing)
        showing.stage.showings.delete(showing)
        @leaving << showing.stage
        @touched << showing.stage
        @on_ended.call
      end

      # Unloads the overlays that nothing shows any more, and then loads those that are due. Yields
      # each before it loads.
      def reconcile(&before_opening)
        loop do
          if (stage = next_to_close)
            close(stage)
          elsif (stage = next_to_open)
            open_or_drop(stage, &before_opening)
          else
            break
          end
        end
      end

      # Lets each run while a scene that shows it does.
      def settle
        @unsettled = false
        @touched.clear
        @showings.each(&SETTLE)
      end

      # The same for those that a change may have concerned.
      def settle_changes
        return settle if @unsettled || @touched.any?(&:shows_overlays)

        @touched.each { |stage| stage.running = stage.shown? if stage.loaded? && !stage.showings.empty? }.clear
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

      def matching(overlay)
        return stages.select { |stage| stage.scene.is_a?(overlay) } if overlay.is_a?(Module)

        overlay.is_a?(Scene) ? [overlay.__stage] : []
      end

      def due?(stage)
        stage.showings.any?(&:due?)
      end

      def next_to_close
        rescan if @rescan
        while (stage = @leaving.shift)
          return stage if stage.loaded? && !due?(stage)
        end
      end

      def rescan
        @rescan = false
        all = stages
        @leaving.concat(all.reverse)
        @arriving = all
        @waiting.clear
      end

      # Those that wait for their scene are looked at each time, since `persist` can make one due.
      def next_to_open
        @waiting.reject! { |stage| stage.loaded? || stage.showings.empty? }
        found = @waiting.find { |stage| due?(stage) }
        while !found && (stage = @arriving.shift)
          next if stage.loaded?

          due?(stage) ? found = stage : @waiting << stage
        end
        found
      end

      def close(stage)
        stage.close
      ensure
        @arriving << stage
        host_changed if stage.shows_overlays
      end

      def open_or_drop(stage)
        yield stage
        stage.open
      ensure
        @touched << stage
        host_changed if stage.shows_overlays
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
