class PlayScene < Scene
  WAVES = [
    %i[scout scout scout heavy],
    %i[heavy scout scout scout scout],
    %i[heavy scout scout heavy scout]
  ].freeze

  input_context :driving

  attr_reader :battle, :wave, :touch_controls

  def init
    Assets.music(:battle)
    @battle = Battle.new
    @battle.camera.follow(@battle.player, smoothing: 0.9)
    @wave = 0
    @hud = Hud.new(self)
    SceneManager.add_overlay(@hud)
    @touch_controls = Input.touch_controls(stick: %i[left right up down], right_stick: Player::AIM)
    Input.on(:pause) { open_menu }
    next_wave
  end

  def update(dt)
    battle.update(dt)
    if battle.player.gone?
      soon { SceneManager.push(ResultScene.new("Wrecked", battle.score)) }
    elsif battle.enemies.empty?
      soon { next_wave }
    end
  end

  def draw
    battle.draw
  end

  def open_menu
    SceneManager.push(PauseScene.new)
  end
  alias on_focus_lost open_menu

  private

  # Lets the smoke clear first.
  def soon
    @soon ||= Timer.after(1.2) do
      @soon = nil
      yield
    end
  end

  def next_wave
    return SceneManager.push(ResultScene.new("Victory!", battle.score)) if wave == WAVES.size

    clear = Layout::DROP_ZONES.reject { |zone| battle.player.position.distance_to(zone) < 3 }
    WAVES[wave].each_with_index { |kind, i| Enemy.new(battle, clear[i % clear.size], kind) }
    battle.player.repair(2) if wave > 0
    @wave += 1
    @hud.announce("Wave #{wave}")
    Assets.play(:wave)
  end
end
