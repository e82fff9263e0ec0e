# The goal.
class Den < Thing
  def initialize(world, spot)
    super
    dress :den, pivot: [32, 56]
    @glow = Glow.new(transform, [0, -0.6])
    when_touched(Rect.new(-0.1, -1.5, 0.2, 1.5)) do
      sound :home
      SceneManager.push(HomeScene.new(world))
    end
  end

  def draw
    super
    @glow.draw
  end
end
