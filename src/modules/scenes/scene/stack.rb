module GMR
  module Internal
    # The scenes, bottom first, and the order in which they and the overlays change.
    class SceneStack
      MOST_SCENES = 256
      # Limits on the changes that one change leads to, and on those made inside one another.
      LONGEST_CHAIN = 300
      DEEPEST_CHAIN = 64

      attr_reader :stages, :overlays

      def initialize
        @stages = []
        @overlays = Overlays.new { work }
        @waiting = []
        @chain = []
        @depth = 0
      end

      def top
        @stages.last
      end

      # Asks for :load, :push or :pop. `detail` is a push's Visit, if it has one, or a pop's result.
      def change(verb, stage, detail)
        @waiting << [verb, stage, detail]
        work
      end

      # Makes the changes that wait, unless an `init` or an `unload` has yet to return.
      def work
        return if @holding

        begin
          @depth += 1
          @cut_short = true
          reconcile
          perform(*@waiting.shift) until @waiting.empty?
          @cut_short = false
        ensure
          drop_waiting
          @chain.clear if (@depth -= 1) == 0
          @overlays.host_changed if @cut_short
          settle_top
          @overlays.settle_changes
        end
      end

      # Changes that the block asks for wait.
      def holding
        before = @holding
        @holding = true
        yield
      ensure
        @holding = before
      end

      # Runs before a frame's hooks. It finishes a change that an error interrupted, and applies
      # what `persist` has changed.
      def catch_up
        @cut_short ? work : settle
      end

      # Makes the top scene and its overlays the running ones, even after a change that failed.
      def settle
        settle_top
        @overlays.settle
      end

      # Unloads everything, and drops the changes that this asks for.
      def clear
        holding do
          close_top until @stages.empty?
          @overlays.remove(Scene)
          reconcile
        end
      ensure
        drop_waiting
      end

      private

      def drop_waiting
        @waiting.each { |verb, _stage, visit| visit&.__end if verb == :push }.clear
      end

      def settle_top
        return unless (stage = top)

        stage.paused = false if @depth == 0
        @overlays.host_changed if stage.active? == stage.paused
        stage.running = !stage.paused
      end

      def perform(verb, stage, detail)
        @overlays.host_changed
        note(verb, stage || top)
        case verb
        when :load then replace_all(stage)
        when :push then cover_top(stage, detail)
        else uncover(detail)
        end
      ensure
        detail&.__end if verb == :push && !stage.visit.equal?(detail)
      end

      def replace_all(stage)
        refuse_overlay(stage)
        close_top until @stages.empty?
        open_top(stage)
      end

      def cover_top(stage, visit)
        check_push(stage)
        pause_top until @stages.empty? || top.paused
        check_push(stage)
        top&.running = false
        @overlays.settle
        open_top(stage, visit)
      end

      def uncover(result)
        return if @stages.empty?

        top.visit&.result = result
        close_top
        stage = top
        return unless stage&.paused

        stage.paused = false
        settle
        stage.run(:resume)
      end

      def pause_top
        stage = top
        stage.paused = true
        stage.run(:pause)
      end

      def open_top(stage, visit = nil)
        refuse_overlay(stage)
        stage.visit = visit
        @stages << stage
        begin
          holding { stage.open }
        ensure
          @stages.pop unless stage.loaded?
          @overlays.host_changed
        end
        reconcile
      end

      def close_top
        begin
          holding { top.close }
        ensure
          @stages.pop
          @overlays.host_changed
        end
        reconcile
      end

      def reconcile
        holding { @overlays.reconcile { |stage| note(:add_overlay, stage) } }
      end

      def note(verb, stage)
        @chain << "#{verb} #{stage&.name}"
        return if @chain.size <= LONGEST_CHAIN && @depth <= DEEPEST_CHAIN

        raise "scene changes never end: #{ChangeChain.last_loop(@chain)}"
      end

      def check_push(stage)
        refuse_overlay(stage)
        raise ArgumentError, "this #{stage.name} is on the scene stack already" if stage.loaded?
        return if @stages.size < MOST_SCENES

        pushes = [*@stages, stage].map { |pushed| "push #{pushed.name}" }
        raise "the scene stack is at its limit of #{MOST_SCENES}: #{ChangeChain.last_loop(pushes)}"
      end

      def refuse_overlay(stage)
        return if stage.showings.empty?

        raise ArgumentError, "this #{stage.name} is an overlay, and cannot be on the stack as well"
      end
    end
  end
end
