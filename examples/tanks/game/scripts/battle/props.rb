require_relative "thing"

# Something that stands in the way of tanks and shells.
class Prop < Thing
  def initialize(battle, position, image, radius, height: :standing, rotation: 0, shadow: 0.13)
    super(battle, position, height, rotation: rotation)
    @sprite = Assets.sprite(image, transform)
    @shadow = shadow
    circle(radius, solid: true, tags: %i[target cover])
  end

  def draw
    draw_shadow(@sprite, @shadow)
    super
  end
end

class Rock < Prop
  def initialize(battle, position)
    super(battle, position, :rock, 0.66)
  end
end

class Tree < Prop
  def initialize(battle, position)
    super(battle, position, :tree, 0.5, height: :treetop, shadow: 0.34)
    transform.scale = rand(0.8..1.05)
  end

  def hurt(_damage)
    transform.rotation = 12
    Tween.to(transform, :rotation, 0, duration: 0.9, ease: :out_elastic)
  end
end

class Crate < Prop
  def initialize(battle, position)
    super(battle, position, :crate, 0.42, rotation: rand(-15..15))
  end

  def hurt(_damage)
    remove
    Blast.new(battle, position, size: 0.6)
    RepairKit.new(battle, position) if rand < 0.5
    battle.award(25, position)
  end
end

class Barrel < Prop
  REACH = 1.7

  def initialize(battle, position)
    super(battle, position, :barrel, 0.35)
  end

  # The short fuse lets one barrel be seen to set off the next.
  def hurt(_damage)
    Timer.after(0.12) { explode }
  end

  private

  def explode
    remove
    Blast.new(battle, position, size: 1.3)
    battle.award(50, position)
    Area.within(Circle.new(position.x, position.y, REACH), tag: :target).each do |area|
      area.owner.hurt(2) unless area.owner.gone?
    end
  end
end

class RepairKit < Thing
  def initialize(battle, position)
    super(battle, position, :standing)
    @sprite = Assets.sprite(:kit, transform)
    Tween.from(transform, :scale, Vec2.new(0, 0), duration: 0.5, ease: :out_back)
    circle(0.4).on_enter(:player) do |area|
      remove
      area.owner.repair(2)
    end
  end

  def update(_dt)
    transform.rotation = Math.sin(Time.elapsed * 4) * 10
  end
end
