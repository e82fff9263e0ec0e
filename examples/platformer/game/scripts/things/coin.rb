class Coin < Thing
  def initialize(world, spot)
    super
    dress :coin, pivot: [6, 6], clip: :spin
    @animator[:spin].frame = position.x.floor % 6
    transform.z = 1
    when_touched(Circle.new(0, 0, 0.55)) { collect }
  end

  private

  def collect
    world.coins_taken += 1
    world.sparks.burst(:gold, position)
    sound :coin, pitch: Mathf.random_float(0.96, 1.06)
    vanish
  end
end
