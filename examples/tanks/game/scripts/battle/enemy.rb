require_relative "tank"

# Drops onto the island, roams until it sees the player, stops to shoot, and moves aside to reload.
class Enemy < Tank
  MODELS = {
    scout: Model.new(paint: :red, armour: 2, speed: 2.2, reload: 1.5, shell_speed: 7, points: 100),
    heavy: Model.new(paint: :gold, armour: 5, speed: 1.4, reload: 0.9, shell_speed: 8, points: 250)
  }.freeze
  SIGHT = 7.5

  def initialize(battle, position, kind)
    super(battle, position, MODELS.fetch(kind), :enemy)
    transform.look_at(battle.player.position)

    state_machine do
      state :landing do
        enter { land }
        on :ready, :roaming
      end
      state :roaming do
        animate :rolling
        enter { head_off(rand(-70..70), rand(1.0..2.0)) }
        on :spotted, :aiming
        on :ready, :roaming
      end
      state :aiming do
        animate :still
        enter { @heading = NOWHERE }
        on :fired, :dodging
        on :lost, :roaming
      end
      state :dodging do
        animate :rolling
        enter { head_off([-80, 80].sample, model.reload) }
        on :ready, :roaming
      end
    end
  end

  def update(dt)
    super
    return if state_machine.state == :landing

    drive(@heading, dt)
    state_machine.trigger(sees_player? ? :spotted : :lost)
    on_target = aim(battle.player.position, 100 * dt)
    return unless on_target && state_machine.state == :aiming && @body.velocity.length < 0.1

    fire
    state_machine.trigger(:fired)
  end

  def draw
    super
    return if health == model.armour

    x = position.x - 0.55
    y = position.y - 1.1
    Graphics.draw_rect(x - 0.04, y - 0.04, 1.18, 0.2, Theme::INK, z: 8)
    Graphics.draw_rect(x, y, 1.1 * health / model.armour, 0.12, Theme::GOLD, z: 8)
  end

  private

  def land
    Tween.from(transform, :scale, Vec2.new(0, 0), duration: 0.7, ease: :out_back)
         .on_complete { state_machine.trigger(:ready) }
  end

  # Drives for a while, some degrees off the line to the player.
  def head_off(degrees, seconds)
    @heading = (battle.player.position - position).normalized.rotated(degrees)
    @timer&.cancel
    @timer = Timer.after(seconds) { state_machine.trigger(:ready) }
  end

  def sees_player?
    player = battle.player
    !player.gone? && position.distance_to(player.position) < SIGHT &&
      !Area.raycast(position, player.position, tag: :cover)
  end

  def explode
    super
    battle.award(model.points, position)
  end
end
