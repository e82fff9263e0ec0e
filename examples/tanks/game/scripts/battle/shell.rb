require_relative "thing"

class Shell < Thing
  COLORS = { player: "#fff3a8", enemy: "#ff5d73" }.freeze

  # A shell passes through tanks of the side that fired it.
  def initialize(battle, muzzle, side:, speed:)
    super(battle, muzzle.world_position, :flying, rotation: muzzle.world_rotation)
    @speed = speed
    @sprite = Assets.sprite(:shell, transform)
    @sprite.color = COLORS[side]
    circle(0.12).on_enter(:target) { |area| strike(area.owner) unless area.tags.include?(side) }
    Timer.after(14.0 / speed) { remove }
  end

  def update(dt)
    transform.move_forward(@speed * dt)
  end

  def draw
    draw_shadow(@sprite, 0.25)
    super
  end

  private

  def strike(target)
    remove
    Blast.new(battle, position, size: 0.3)
    target.hurt(1)
  end
end
