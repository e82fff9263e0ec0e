module Playing
  def scene
    SceneManager.current
  end

  def start_round
    step # a menu answers once it has been shown
    press :enter
    step
    scene.battle
  end

  def step_until(seconds)
    (seconds * 20).times do
      return if yield

      step(dt: 0.05)
    end
    flunk "it did not happen in #{seconds} seconds"
  end

  def fight_to_the_end(battle)
    step_until(120) do
      fight(battle)
      battle.player.repair(1) # so that the outcome does not hang on luck
      scene.is_a?(ResultScene)
    end
  end

  # Plays one frame by gamepad, or by touch once `@thumbs` is set:
  # aims at the nearest enemy, and circles it at a distance.
  def fight(battle)
    enemy = battle.enemies.min_by { |tank| tank.position.distance_to(battle.player.position) }
    return unless enemy

    line = enemy.position - battle.player.position
    push_stick :right, line.normalized
    push_stick :left, line.normalized.rotated(line.length > 4 ? 30 : 100)
    send_input "pad_down right_trigger" unless @thumbs
  end

  def push_stick(side, direction)
    return finger_move(@thumbs[side] + (direction * 60), finger: @thumbs.keys.index(side)) if @thumbs

    send_input "pad_axis #{side}_x #{direction.x.round(3)}"
    send_input "pad_axis #{side}_y #{direction.y.round(3)}"
  end
end

TestCase.include(Playing)

# The game looks the same at any size, and a small window is much quicker to draw.
setup { Window.set_size(160, 90) }
