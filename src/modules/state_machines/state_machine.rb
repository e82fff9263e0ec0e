module GMR
  # An object's states. Once it has an `on_input` it is a running thing.
  class StateMachine < Internal::Task
    # How many changes of state one change may lead to. They nest, and must fit a browser's stack.
    LONGEST_CHAIN = 50
    LISTENING = Internal::TaskList.new
    # Made once, because every frame uses them. A Symbol's proc would allocate for each call.
    GET_READY = proc { |machine| machine.__get_ready }
    POLL = proc { |machine| machine.__poll }

    # The engine calls these two before and after a frame's input callbacks.
    def self.__before_input
      LISTENING.each_that_runs(&GET_READY)
    end

    def self.__dispatch_input
      LISTENING.each_that_runs(&POLL)
    end

    extend Internal::Counted

    # The owner's machine, which is made if it has none. The block defines its states.
    def self.attach(owner, &definition)
      return owner.__send__(:state_machine, &definition) if definition

      owner.__send__(:state_machine) || owner.instance_variable_set(:@__state_machine, new(owner))
    end

    def initialize(owner)
      super()
      @owner = owner
      @states = {}
    end

    def state
      @state&.name
    end

    def state=(name)
      target = __state_named(name)
      __move(target) unless target.equal?(@state)
    end

    def trigger(event)
      event = Internal::State.symbol(event, :"an event")
      return false if @ended || @state.nil?
      return __later { trigger(event) } if @exiting

      transitions = @state.events[event]
      transitions ? __take_first(transitions) : false
    end

    def active?
      !@ended
    end

    def inspect
      "#<StateMachine of #{@owner.class} in #{state.inspect}#{@ended ? ', ended' : ''}>"
    end

    def ended
      @ended = true
    end

    def __owned_by?(object)
      @owner.equal?(object)
    end

    # Takes new states, and stays in the current one if they still include it.
    def __define(states)
      @states = states
      __listen(states.any? { |_, state| state.inputs })
      if (kept = states[state])
        @state = kept
        __animate(again: false)
      else
        @state = nil
        __move(states.first.last)
      end
      defined = true
    ensure
      __end unless defined || kept
    end

    def __get_ready
      @ready_in = Time.frame
    end

    # Takes an input transition. It ignores a press that, in this frame, already changed its state,
    # created it, or uncovered its scene.
    def __poll
      inputs = @state.inputs
      return unless inputs && @ready_in == Time.frame

      @state.check_actions(@owner)
      __take_first(inputs)
    end

    def __move(target)
      return __later { __move(target) } if @exiting

      outermost = @chain.nil?
      begin
        __note(target)
        __leave
        @state = target
        @ready_in = nil
        __animate(again: true)
        target.enters&.each { |block| Internal.run_on(@owner, &block) }
        @later.shift.call while @later&.any?
        true
      ensure
        @chain = @later = nil if outermost
      end
    end

    def __leave
      @exiting = true
      @state&.exits&.each { |block| Internal.run_on(@owner, &block) }
    ensure
      @exiting = false
    end

    private

    # A loop and not `find`, whose block would be allocated in every frame.
    def __take_first(transitions)
      index = 0
      while (transition = transitions[index])
        return __move(__state_named(transition.target)) if transition.open_to?(@owner)

        index += 1
      end
      false
    end

    def __listen(listens)
      if listens
        __start(@owner)
        LISTENING << self
      else
        __end
      end
      @ended = false
    end

    def __state_named(name)
      name = Internal::State.symbol(name, "a state")
      @states[name] || Internal.unknown!("state", name, @states.keys)
    end

    def __note(target)
      (@chain ||= []) << target.name
      return if @chain.size <= LONGEST_CHAIN

      round = Internal::ChangeChain.last_loop(@chain.map(&:inspect))
      raise "the state changes of #{@owner.class} never end: #{round}"
    end

    # What an `exit` block asks for waits until the next state has been entered.
    def __later(&change)
      (@later ||= []) << change
      false
    end

    # Without `again`, a clip that the machine has started once is left alone.
    def __animate(again:)
      name = @state.clip
      return unless name

      if (animator = @owner.instance_variable_get(:@animator))
        animator.play(name) if again || !animator.equal?(@player) || name != @clip
        @player = animator
      else
        __play_listed(__listed_clip(name), again)
      end
      @clip = name
    end

    def __play_listed(clip, again)
      changed = !clip.equal?(@player)
      @player&.stop if changed
      clip.play if again || changed
      @player = clip
    end

    def __listed_clip(name)
      clips = @owner.instance_variable_get(:@animations)
      unless clips.is_a?(Hash)
        raise "`animate #{name.inspect}` needs #{@owner.class} to have an @animator or an " \
              "@animations Hash, set before its state_machine"
      end
      clips[name] || clips[name.to_s] || Internal.unknown!("clip", name, clips.keys)
    end
  end

  module Core
    StateMachine = GMR::StateMachine
  end
end

module Kernel
  def state_machine(&definition)
    # A copy of an object starts out with the original's instance variables.
    machine = @__state_machine if @__state_machine&.__owned_by?(self)
    return machine unless definition

    states = GMR::Internal::MachineDefinition.read(self, &definition)
    @__state_machine = machine ||= GMR::StateMachine.new(self)
    machine.__define(states)
    machine
  end
end
