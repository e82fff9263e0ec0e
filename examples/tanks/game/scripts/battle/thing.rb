# Anything on the island. Making one adds it to the battle.
class Thing
  # What is drawn over what: the z of each kind of thing. Shadows lie on the ground, at 0.
  HEIGHTS = { ground: 0, standing: 1, flying: 2, treetop: 3, sky: 4 }.freeze
  SHADOW = rgb(22, 56, 74, 70).freeze

  attr_reader :battle, :transform

  def initialize(battle, position, height, rotation: 0)
    @battle = battle
    @transform = Transform2D.new(rotation: rotation, z: HEIGHTS.fetch(height))
    @transform.position = position
    battle.add(self)
  end

  def position
    transform.position
  end

  def update(_dt); end

  def draw
    @sprite.draw
  end

  # A shell or a blast has reached it.
  def hurt(_damage); end

  def remove
    @gone = true
    battle.remove(self)
  end

  def gone?
    @gone
  end

  private

  def circle(radius, **options)
    Area.new(transform, Circle.new(0, 0, radius), **options)
  end

  # Draws the sprite again, dark and away from the sun.
  def draw_shadow(sprite, length)
    place = sprite.transform
    at = place.world_position + Vec2.new(0.7, 1) * length
    size = Vec2.new(sprite.width, sprite.height) * (place.world_scale.x / Layout::PIXELS_PER_UNIT)
    sprite.texture.draw_pro(*sprite.source_rect.to_a, at.x, at.y, size.x, size.y,
                            place.world_rotation, SHADOW)
  end
end
