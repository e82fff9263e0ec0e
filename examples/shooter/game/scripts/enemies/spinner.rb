# Stops, sprays a spiral for a while, and then rams.
class Spinner < Enemy
  def initialize(battle, y:)
    super(battle, :spinner, y: y, radius: 32, armor: 40)
  end

  def perform
    glide :x, to: 740, duration: 1.2, ease: :out_cubic
    glide :rotation, to: 720, duration: 11, ease: :linear
    wait 1
    40.times do
      fire :amber, speed: 120, angle: @transform.rotation, count: 5
      wait 0.18
    end
    glide(:x, to: -60, duration: 3, ease: :in_back).on_complete { leave }
  end
end
