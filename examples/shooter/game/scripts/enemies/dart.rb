# Swoops across the field, and snipes on its way.
class Dart < Enemy
  def initialize(battle, y:)
    super(battle, :dart, y: y, radius: 20, armor: 3)
  end

  def perform
    glide(:x, to: -40, duration: 4.5, ease: :linear).on_complete { leave }
    glide :y, to: FIELD.h - position.y, duration: 4.5
    2.times do
      wait 0.9
      fire :pink, speed: 210, angle: towards_ship, count: 3, gap: 12
    end
  end
end
