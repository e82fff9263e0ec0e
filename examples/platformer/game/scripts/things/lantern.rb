# Once it is lit, the fox comes back here after a mishap.
class Lantern < Thing
  def initialize(world, spot)
    super
    dress :lantern, pivot: [3, 32], clip: :dark
    @glow = Glow.new(transform, [0.55, -1.3])
    when_touched(Rect.new(-0.5, -6, 1, 6)) do |fox|
      fox.checkpoint = position
      light unless lit?
    end
  end

  def lit?
    @animator.current == :lit
  end

  def draw
    super
    @glow.draw if lit?
  end

  private

  def light
    @animator.play(:lit)
    world.sparks.burst(:gold, @glow.position)
    sound :lantern
  end
end
