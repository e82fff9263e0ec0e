module GMR
  # A block that runs on a Fiber, and so can wait. bind/sequences.cpp says when it goes on.
  class Sequence
    def wait(seconds)
      check_inside(:wait)
      __wait_seconds(Internal.number(seconds, :seconds))
      suspend
      self
    end

    def next_frame
      check_inside(:next_frame)
      __wait_frame
      suspend
      __frame_seconds
    end

    def wait_until
      raise ArgumentError, "Sequence#wait_until: a block is needed" unless block_given?

      check_inside(:wait_until)
      next_frame until (result = yield)
      result
    end

    def await(*things)
      things = things.flatten.map { |thing| awaitable(thing) }
      check_inside(:await)
      suspend if __wait_for(things)
      self
    end

    def call(scene, **transition)
      Internal::Stage.of(scene)
      check_inside(:call)
      # A reload drops changes to the stack, and a scene that is being made is not on it yet.
      next_frame if Internal::Reload.keeps_stacks? || Internal::Scope.entered&.status == :initializing
      @visit = SceneManager.__visit(scene, **transition)
      await(@visit)
      @visit.result
    ensure
      @visit = nil
    end

    def cancel
      @cancelled = true if active?
      __end
    end

    def done?
      !active?
    end

    def persist
      super
      reenter if @fiber.equal?(Fiber.current)
      self
    end

    def inspect
      "#<Sequence #{active? ? 'active' : 'done'}>"
    end

    def __prepare(block)
      @fiber = Fiber.new { play(block) }
    end

    # Runs the block up to its next wait. True asks for another turn at once.
    def __resume
      @busy = true
      @fiber.resume.equal?(self)
    ensure
      @busy = false
      finish unless @fiber.alive?
    end

    # It has ended. A block that is waiting leaves now, and one that is running at its next wait.
    def __unwind
      __resume if @fiber && !@busy
    rescue Exception => e # rubocop:disable Lint/RescueException -- it is raised again
      @cancelled ? raise : Sequence.__raise_later(e)
    end

    # A reload has started it anew. Its `ensure` clauses would undo what the new one has set up.
    def __replaced
      SceneManager.pop if @visit&.on_top?
      @fiber = @leave = @visit = nil
    end

    private

    # Unlike an exception, the `return` cannot be rescued.
    def play(block)
      @leave = proc { return }
      block.arity == 0 ? block.call : block.call(self)
      nil
    end

    def finish
      @fiber = @leave = nil
      __end
    end

    def check_inside(method)
      unless @fiber.equal?(Fiber.current)
        raise "Sequence##{method}: a sequence can wait only in its own block, and not in a callback " \
              "or another sequence. Start a new sequence there."
      end

      @leave.call unless active?
    end

    def suspend
      begin
        Fiber.yield
      rescue FiberError
        raise FiberError, "a sequence cannot wait in a block that the engine or a method written in C " \
                          "is running, such as a scene's hook or the block of `sort`"
      end
      @leave.call unless active?
    end

    # So that what the block starts from here on is the game's too.
    def reenter
      Fiber.yield(self) if active?
    rescue FiberError
      nil # the next wait has the same effect
    end

    def awaitable(thing)
      return (thing[thing.current] if thing.playing?) if thing.is_a?(Animator)
      raise ArgumentError, "Sequence#await: a sequence cannot await itself" if equal?(thing)
      return thing if thing.is_a?(Internal::Running)

      raise TypeError, "Sequence#await: expected a running thing, such as a tween, a clip, a voice or " \
                       "a sequence, got #{thing.inspect}"
    end
  end
end
