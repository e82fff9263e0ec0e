module GMR
  module Internal
    # The engine's state for one scene: the scope of its running things, and its life cycle. Each
    # step leaves the stage consistent even if the scene's hook raises.
    class Stage < SceneScope
      attr_reader :scene, :showings
      # Whether the scene has been told to pause, and not yet to resume.
      attr_accessor :paused
      # Whether its scene has ever added an overlay.
      attr_accessor :shows_overlays
      # Set while it is on the stack because a sequence called it.
      attr_accessor :visit
      # ScenePlayer's marks: the numbers of its walks.
      attr_accessor :update_due, :drawn_in

      def self.of(scene)
        return scene.__stage if scene.is_a?(Scene)

        hint = scene.is_a?(Class) ? "; did you mean #{scene}.new?" : ""
        raise TypeError, "expected a Scene, got #{scene.inspect}#{hint}"
      end

      def initialize(scene)
        super()
        @scene = scene
        @showings = []
      end

      def loaded?
        status == :loaded
      end

      # Whether it is an overlay that something running shows.
      def shown?
        index = 0
        index += 1 until index == @showings.size || @showings[index].__runs?
        index < @showings.size
      end

      def name
        @scene.class.to_s
      end

      def condition
        return status.to_s.tr("_", " ") unless loaded?

        active? ? "running" : "paused"
      end

      # Calls one of the scene's hooks, so that what that starts is the scene's.
      def run(hook, argument = nil)
        send_inside(@scene, hook, argument)
      end

      # Runs the scene's `initialize`.
      def build(&block)
        self.status = :initializing
        self.active = true
        enter(true, &block)
      ensure
        if status == :initializing
          self.status = :never_loaded
          self.active = false
        end
      end

      # Calls `init`. A scene whose `init` raises is not loaded, and gets no `unload`.
      def open
        unload if status == :unloaded # what its code started after it last unloaded
        self.status = :loaded
        @paused = false
        self.running = true
        run(:init)
        opened = true
      ensure
        discard unless opened
      end

      def close
        run(:unload)
      ensure
        discard
      end

      # Runs or pauses the scene's things, and its input context with them.
      def running=(running)
        self.active = running
        context = loaded? ? @scene.__input_context : nil
        return if context == @context && running == @context_runs

        Input.__set_scene_context(self, context)
        @context = context
        @context_runs = running
      end

      private

      def discard
        self.status = :unloaded
        @visit&.__end
        @visit = nil
        unload
      ensure
        self.running = false
      end
    end
  end
end
