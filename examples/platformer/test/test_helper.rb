# Plays the game as a player would, by its keys, or by touch once `@controls` is set.
module Playing
  def world
    @world ||= SceneManager.current.world
  end

  def fox
    world.fox
  end

  def thing(kind, index = 0)
    world.things.grep(kind)[index]
  end

  # A small window is quicker to draw.
  def start(at: nil)
    Window.set_size(160, 90)
    step # a menu answers once it has been shown
    press :enter unless SceneManager.current.is_a?(PlayScene)
    step
    fox.transform.position = at if at
    step 3
  end

  def step_until(seconds = 10)
    (seconds * 60).times do
      return if yield

      step
    end
    flunk "it did not happen in #{seconds} seconds; the fox is at #{fox.position.inspect}"
  end

  def running(held)
    return held ? hold(:right) : release(:right) unless @controls

    if held != @running
      held ? finger_down(@controls.stick_center + Vec2.new(60, 0)) : finger_up
    end
    @running = held
  end

  def jumping(held)
    return held ? hold(:space) : release(:space) unless @controls

    held ? finger_down(@controls.button_center(:jump), finger: 1) : finger_up(finger: 1)
  end

  # Leaves the fox running.
  def run_to(x)
    running true
    step_until { fox.position.x >= x }
  end

  def stop_at(x)
    run_to(x - 0.5)
    running false
    step_until { fox.body.velocity_x == 0 }
  end

  # A full jump, which steers right as far as `x`.
  def jump_to(x)
    jumping true
    running true
    step
    step_until do
      running false if fox.position.x > x - 0.8
      fox.body.grounded?
    end
    jumping false
    step
  end

  def run_home
    fox.define_singleton_method(:hurt) { raise "the fox was hurt at #{position.inspect}" }

    run_to 24.4 # over the hill
    jump_to 30 # and the spikes
    stop_at 34

    raft = thing(Raft)
    step_until { raft.position.x < 36.6 }
    stop_at 36.5
    step_until { raft.position.x > 45.4 }
    jump_to 50

    beetle = thing(Beetle)
    stop_at 52.5
    step_until { beetle.position.x > 56.9 }
    step_until { beetle.position.x < 55.4 }
    jump_to 57.5 # up through the planks
    jump_to 59.5

    run_to 69.3
    jump_to 72
    stop_at 74
    wheel = thing(Wheel)
    assert wheel.turning?
    step_until { !wheel.turning? }
    run_to 81
    jump_to 85

    run_to 96.3 # down the slopes
    jump_to 101
    run_to 101.6
    jump_to 105.5

    lift = thing(Raft, 1)
    step_until { lift.position.y < 13 }
    step_until { lift.position.y > 13.9 }
    stop_at 108.5
    step_until { lift.position.y < 9.1 }
    step_until { thing(Beetle, 1).position.x > 117.5 }
    jump_to 113
    step_until { thing(Beetle, 1).position.x < 116 }
    jump_to 119
    running true
    step_until { SceneManager.current.is_a?(HomeScene) }
  end

  # How high a jump goes when its key is held for some frames.
  def jump_height(frames)
    floor = fox.position.y
    hold :space
    heights = Array.new(50) do |frame|
      release :space if frame == frames
      step
      floor - fox.position.y
    end
    heights.max
  end
end

TestCase.include(Playing)
