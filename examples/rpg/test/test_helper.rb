# Plays as a player with a gamepad would. All of its input goes through `send_input`.
module Playing
  FRAME = 0.05

  def scene
    SceneManager.current
  end

  def world
    SceneManager.stack.first
  end

  def adventure
    world.adventure
  end

  def tick(frames = 1)
    step(frames, dt: FRAME)
  end

  def play_until(what, seconds = 30)
    (seconds / FRAME).round.times do
      return if yield

      tick
    end
    flunk "#{what} did not happen in #{seconds} seconds"
  end

  def tap_pad(*buttons)
    buttons.each do |button|
      %w[down up].each do |change|
        send_input "pad_#{change} #{button}"
        tick
      end
    end
  end

  def push_stick(direction)
    send_input "pad_axis left_x #{direction.x.round(2)}"
    send_input "pad_axis left_y #{direction.y.round(2)}"
  end

  # Starts in the village after the theft, or wherever `state` says.
  def start_with(**state)
    saved = Adventure.deserialize({ name: "Ana" })
    { deeds: ["theft"], **state }.each { |field, value| saved.send("#{field}=", value) }
    SceneManager.load(World.new(saved))
    tick 2
  end

  # Gives the first answer to everything, until the hero can move again or the game is won.
  def hear_out
    push_stick Vec2.new
    play_until("the end of the talk") do
      tap_pad :a if scene.is_a?(Dialogue)
      scene.is_a?(Ending) || !world.directing?
    end
  end

  def talk_to(name)
    person = world.place.people.find { |one| one.name == name }
    walk_to(person.position) { world.listener == person }
    tap_pad :a
    hear_out
  end

  # Walks round the rock, and fights whatever comes near, until it is there or the block is true.
  def walk_to(goal)
    play_until("the walk to #{goal}") do
      next true if block_given? ? yield : world.hero.position.distance_to(goal) < 0.4

      fight || push_stick(way_to(goal))
      false
    end
    push_stick Vec2.new
  end

  def way_to(goal)
    from = world.hero.position
    rock = world.place.rock
    cell = rock.path(rock.cell_at(from), rock.cell_at(goal), diagonal: true)[1]
    ((cell ? rock.cell_rect(*cell).center : Vec2.new(*goal)) - from).normalized
  end

  def enemies
    world.place.figures.grep(Enemy)
  end

  def fight
    line = enemies.map { |enemy| enemy.position - world.hero.position }.min_by(&:length)
    return false unless line && line.length < 2

    push_stick line.normalized * 0.3
    tap_pad :a
    true
  end
end

TestCase.include(Playing)

# The game is laid out alike at any size, and a small window is much quicker to draw.
setup { Window.set_size(320, 180) }
