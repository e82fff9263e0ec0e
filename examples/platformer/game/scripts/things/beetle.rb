# Walks along its line in the map. It bites, unless it is landed on.
class Beetle < Thing
  def initialize(world, spot)
    super
    dress :beetle, pivot: [10, 13], clip: :walk
    patrol(*spot.points, duration: 1.6)
    when_touched(Rect.new(-0.45, -0.65, 0.9, 0.65)) do |fox|
      fox.falling? ? stomp(fox) : fox.hurt
    end
  end

  private

  def stomp(fox)
    fox.leap
    world.sparks.burst(:shell, position)
    sound :stomp
    vanish
  end
end
