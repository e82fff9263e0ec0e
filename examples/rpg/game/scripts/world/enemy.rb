require_relative "figure"

# Sleeps until the hero is near, and then gives chase, round any rock in the way.
class Enemy < Figure
  KINDS = { slime: { health: 2, speed: 1.9 }, moth: { health: 6, speed: 2.8 } }.freeze
  HEARING = 7

  attr_reader :kind

  def initialize(kind, position)
    super(kind, position, frames: 4)
    @kind = kind
    @health, @speed = KINDS[kind].values_at(:health, :speed)
    @area = Area.new(transform, Circle.new(0, 0, 0.36), tags: :enemy)
    @body = Body.new(@area)
    @glow = Light.new(transform, radius: 6, color: Place::FIRELIGHT, intensity: 1.2) if kind == :moth
  end

  def hit(direction)
    @health -= 1
    @body.velocity = direction * 7
    @sprite.color = "#ff5050"
    @reeling = Tween.to(@sprite, :color, :white, duration: 0.22)
    Look.sound(:hit).start(at: position)
  end

  def update(world)
    return if @reeling&.active?
    return world.defeat(self) if @health <= 0

    @awake ||= position.distance_to(world.hero.position) < HEARING
    chasing = @awake && !world.directing?
    @body.velocity = chasing ? world.place.rock.steer(position, world.hero.position) * @speed : [0, 0]
    world.hurt unless @area.overlapping(:hero).empty?
  end
end
