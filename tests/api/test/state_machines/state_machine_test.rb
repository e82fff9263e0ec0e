class Puppet
  FIRST = :idle

  attr_accessor :animator, :animations, :stamina
  attr_reader :log

  def initialize
    @log = []
    @stamina = 1
  end

  def rested?
    @stamina > 0
  end

  def jump
    @log << "the owner's own jump"
  end
end

test "a change runs exit, animate and enter on the owner" do
  puppet = Puppet.new
  puppet.animator = Animator.new(sprite(:sheet), columns: 4)
  puppet.animator.add(:idle, frames: 0).add(:run, frames: 1)
  machine = puppet.state_machine do
    state :idle do
      animate :idle
      enter { @log << [:enter, state_machine.state, @animator.current] }
      exit { @log << [:exit, state_machine.state, @animator.current] }
      on :go, :running
    end
    state :running do
      enter { @log << [:enter, state_machine.state, @animator.current] }
      animate :run
    end
  end
  assert_same machine, puppet.state_machine
  assert_equal [true, false], [machine.trigger(:go), machine.trigger(:go)]
  assert_equal [%i[enter idle idle], %i[exit idle idle], %i[enter running run]], puppet.log
  assert_equal "#<StateMachine of Puppet in :running>", machine.inspect
  assert_same StateMachine, Core::StateMachine
  assert_nil Puppet.new.state_machine
  assert_nil puppet.dup.state_machine
end

test "the first transition whose guard agrees is taken" do
  puppet = Puppet.new
  machine = puppet.state_machine do
    state :idle do
      on :go, :sprint, if: -> { @stamina > 1 }
      on :go, :run, if: :rested?
      on :go, :crawl, if: ->(owner) { owner.stamina == 0 }
    end
    %i[sprint run crawl].each { |name| state name }
  end
  reached = [2, 1, 0, -1].map do |stamina|
    puppet.stamina = stamina
    machine.state = :idle
    machine.trigger(:go)
    machine.state
  end
  assert_equal %i[sprint run crawl idle], reached
end

test "a trigger in enter moves at once, and one in exit waits" do
  puppet = Puppet.new
  machine = puppet.state_machine do
    state(:a) { on(:next, :b).exit { @log << state_machine.trigger(:back) } }
    state(:b) { on(:next, :c).enter { @log << state_machine.trigger(:next) } }
    state(:c) { on :back, :d }
    state :d
  end
  assert machine.trigger(:next)
  assert_equal [[false, true], :d], [puppet.log, machine.state]
end

test "a runaway chain of state changes raises and names the loop" do
  machine = Puppet.new.state_machine do
    state(:start) { on :go, :ping }
    state(:ping) { on(:go, :pong).enter { state_machine.trigger(:go) } }
    state(:pong) { on(:go, :ping).enter { state_machine.trigger(:go) } }
  end
  assert_refused("Puppet", ":ping -> :pong -> :ping") { machine.trigger(:go) }
  machine.state = :start
  assert_equal :start, machine.state

  restless = Puppet.new.state_machine do
    state(:a) { on(:go, :a).exit { state_machine.trigger(:go) } }
  end
  assert_refused(":a -> :a") { restless.trigger(:go) }
end

test "one press makes one transition, and the short forms tell press, hold and release apart" do
  Input.map(:jump, :space)
  machine = Puppet.new.state_machine do
    state(:ground) { jump :air }
    state(:air) { jump.press(:ground).jump.hold(:glide, if: -> { @stamina > 0 }) }
    state(:glide) { jump.release :fall }
    state(:fall) { on_input :jump, :ground, when: :pressed, if: -> { false } }
  end
  hold(:space)
  states = Array.new(3) { step.then { machine.state } }
  release(:space)
  step
  press(:space)
  step
  assert_equal %i[air glide glide fall], states << machine.state
end

test "a press that a callback has answered does not move the machine again" do
  Input.map(:jump, :space)
  machine = Puppet.new.state_machine do
    state(:ground) { on :leap, :air }
    state(:air) { jump :ground }
  end
  Input.on(:jump) { machine.trigger(:leap) }
  press(:space)
  step
  assert_equal :air, machine.state
end

test "an action may have the name of a Kernel method, and a state block sees constants" do
  Input.map(:throw, :t)
  machine = Puppet.new.state_machine do
    state(:idle) { throw :throwing, if: proc { true } if Timer.is_a?(Class) && Puppet }
    state :throwing
  end
  press(:t)
  step
  assert_equal :throwing, machine.state
end

test "an ended machine answers nothing until it is defined again" do
  Input.map(:jump, :space)
  puppet = Puppet.new
  define = -> { puppet.state_machine { state(:ground) { jump(:air).on(:go, :air) }.state(:air) } }
  machine = define.call
  GMR.destroy(puppet)
  assert_equal [false, false], [machine.active?, machine.trigger(:go)]
  define.call
  press(:space)
  step
  assert_equal [true, :air], [machine.active?, machine.state]
end

test "a machine defined again keeps its state without enter, if that still exists" do
  puppet = Puppet.new
  define = lambda do |*names|
    puppet.animator = Animator.new(sprite(:sheet), columns: 4).add(:clip, frames: 0..1)
    puppet.state_machine do
      names.each { |name| state(name) { animate(:clip).enter { @log << name } } }
    end
  end
  define.call(:a, :b).state = :b
  assert_equal :b, define.call(:c, :b).state
  assert puppet.animator.playing?
  assert_equal :d, define.call(:d).state
  assert_equal %i[a b d], puppet.log
end

test "animate falls back to @animations, and stops the clip before" do
  puppet = Puppet.new
  idle, run = Array.new(2) { SpriteAnimation.new(sprite(:sheet), frames: 0..3, columns: 4) }
  puppet.animations = { idle: idle, run: run }
  machine = puppet.state_machine do
    state(:idle) { animate :idle }
    state(:running) { animate :run }
    state(:lost) { animate :rnu }
  end
  machine.state = :running
  assert_equal [false, true], [idle.playing?, run.playing?]
  assert_refused("rnu", "run") { machine.state = :lost }
end

test "mistakes in a state machine are named" do
  define = ->(&block) { Puppet.new.state_machine(&block) }
  assert_refused("@animator", "@animations") { define.call { state(:a) { animate :a } } }
  assert_refused("at least one") { define.call { nil } }
  assert_refused("iff", "if") { define.call { state(:a) { on :go, :a, iff: :rested? } } }
  assert_refused("if:", "true") { define.call { state(:a) { on :go, :a, if: true } } }
  assert_refused("presed", "pressed") { define.call { state(:a) { go :a, when: :presed } } }
  assert_refused("block") { define.call { state(:a) { enter } } }
  assert_refused("Symbol", "3") { define.call { state 3 } }

  machine = nil
  warning = capture_output { machine = define.call { state(:idle) { on :go, :idel } } }
  assert_includes warning, ":idel"
  assert_refused("idel", "idle") { machine.trigger(:go) }
  assert_refused("idel", "idle") { machine.state = :idel }
  assert_equal :idle, machine.state
end

test "an action that is not mapped raises when its state listens" do
  Input.map(:jump, :space)
  Puppet.new.state_machine { state(:ground) { jmup :ground } }
  assert_refused("Puppet", ":ground", "jmup", "jump") { step }
end

module Castle
  TOLL = 3

  class Guard < Puppet
    WAGE = 2

    def post
      state_machine do
        state(FIRST) { on(:pay, :paid, if: -> { return WAGE < TOLL }).exit(&method(:rested?)) }
        state(:paid) { enter { @log << [WAGE, TOLL, Timer.after(0) { @log << self }.active?] } }
      end
    end
  end
end

test "blocks see the constants around them, and what they start is the owner's" do
  guards = Array.new(2) { Castle::Guard.new }
  guards.each { |guard| guard.post.trigger(:pay) }
  GMR.destroy(guards.last)
  step
  assert_equal [[[2, 3, true], guards.first], [[2, 3, true]]], guards.map(&:log)
end

test "the press that uncovers a scene does not move its machines" do
  Input.map(:jump, :space)
  machine = nil
  play = Scene.new
  play.define_singleton_method(:init) do
    machine = state_machine { state(:ground) { jump :air }.state(:air) }
  end
  menu = Scene.new
  menu.define_singleton_method(:init) { Input.on(:jump) { SceneManager.pop } }
  SceneManager.load(play).push(menu)
  states = Array.new(2) do
    press(:space)
    step 2
    machine.state
  end
  assert_equal %i[ground air], states
end
