# Plays as a player with a gamepad would, or by touch once `@by_touch` is set.
# All of its input goes through `send_input`.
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

  def tap_on(*places)
    places.each do |place|
      finger_tap place, finger: 1
      tick 2
    end
  end

  def act
    @by_touch ? tap_on(world.touch_controls.button_center(:act)) : tap_pad(:a)
  end

  def answer
    @by_touch ? tap_on(%i[next accept help].find { |id| UI.find(id) }) : tap_pad(:a)
  end

  def push_thumb(direction)
    finger_up
    finger_down world.touch_controls.stick_center + (direction * 50) unless direction == Vec2.new
  end

  def push_stick(direction)
    return push_thumb(direction) if @by_touch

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
      answer if scene.is_a?(Dialogue)
      scene.is_a?(Ending) || !world.directing?
    end
  end

  def talk_to(name)
    person = world.place.people.find { |one| one.name == name }
    walk_to(person.position) { world.listener == person }
    act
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

  # From the village, sword in hand, to the end of the game.
  def fetch_the_ember
    talk_to :pim
    walk_to [25, 17]
    walk_to [22.5, 15.5]
    walk_to(Village::MOUTH) { adventure.place == :cave }

    Cave::GLOWCAPS.values_at(2, 0, 1).each { |place| walk_to place }
    walk_to(Cave::LAIR) { adventure.done?("moth") }
    walk_to(world.place.figures.grep(Pickup).last.position) { adventure.done?("ember") }
    hear_out
    walk_to(Cave::MOUTH) { adventure.place == :village }

    walk_to [22.5, 15.5]
    talk_to :pim
    walk_to [22.5, 16.5]
    talk_to :maren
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
    act
    true
  end
end

TestCase.include(Playing)

# The game is laid out alike at any size, and a small window is much quicker to draw.
setup { Window.set_size(320, 180) }
