require_relative "routine"

# What all enemies share. A subclass says what it is in `initialize`, and what it does in `perform`.
class Enemy
  include Routine

  attr_accessor :flash

  def initialize(battle, image, y:, radius:, armor:)
    @battle = battle
    @armor = @full_armor = armor
    @flash = 0
    @transform = Transform2D.new(x: FIELD.w + (radius * 2), y: y)
    @sprite = Assets.sprite(image, @transform)
    @shader = Shader.load("shaders/flash.frag")
    Area.new(@transform, Circle.new(0, 0, radius), tags: [:enemy])
  end

  def position
    @transform.position
  end

  # From 1 down to 0.
  def health
    @armor.fdiv(@full_armor)
  end

  def gone?
    @gone
  end

  def update(dt)
    advance(dt) unless gone?
  end

  def strike(point)
    @battle.fireworks.chip(point)
    self.flash = 1.5 / Math.sqrt(@full_armor) # the larger, the fainter
    Tween.to(self, :flash, 0, duration: 0.08)
    @armor -= 1
    explode if @armor == 0
  end

  def draw
    @shader.use(amount: flash) { @sprite.draw }
  end

  private

  def glide(axis, to:, duration:, ease: :in_out_sine)
    Tween.to(@transform, axis, to, duration: duration, ease: ease)
  end

  def fire(color, **pattern)
    @battle.bullets.fire(color, from: position, **pattern)
  end

  def towards_ship
    (@battle.ship.position - position).angle
  end

  def explode
    @battle.fireworks.explode(position)
    @battle.score += @full_armor * 50
    leave
  end

  def leave
    @gone = true
    GMR.destroy(self)
  end
end
