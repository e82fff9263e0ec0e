# A thing that lies glowing on the ground, until the hero walks over it.
class Pickup < Figure
  attr_reader :item, :deed

  def initialize(item, position, deed, color)
    super(item, position)
    @item = item
    @deed = deed
    Light.new(transform, radius: 3, color: color, intensity: 1.3, shadows: false)
  end

  def update(world)
    world.pick_up(self) if position.distance_to(world.hero.position) < 0.7
  end
end
