module GMR
  module Internal
    # The stay on the stack of a scene that a sequence has called, as a thing to await.
    class Visit < Task
      # What `SceneManager.pop` was given.
      attr_accessor :result

      def initialize
        super
        __start(SceneManager)
        persist
        __hold(false)
      end

      def on_top?
        SceneManager.current&.__stage&.visit.equal?(self)
      end
    end
  end
end
