# Plays the game as a player would, by its keys.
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

  # Leaves the key held.
  def run_to(x)
    hold :right
    step_until { fox.position.x >= x }
  end

  def stop_at(x)
    run_to(x - 0.5)
    release :right
    step_until { fox.body.velocity_x == 0 }
  end

  # A full jump, which steers right as far as `x`.
  def jump_to(x)
    hold :space, :right
    step
    step_until do
      release :right if fox.position.x > x - 0.8
      fox.body.grounded?
    end
    release :space
    step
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
