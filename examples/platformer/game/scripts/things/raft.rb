# A platform that floats along its line in the map. The engine carries whoever stands on it.
class Raft < Thing
  def initialize(world, spot)
    super
    dress :raft, pivot: [24, 0]
    Area.new(transform, Rect.new(-1.5, 0, 3, 0.4), solid: true, one_way: true)
    from, to = spot.points
    patrol(from, to, duration: from.distance_to(to) / 3.5, delay: 0.6, ease: :in_out_sine)
  end
end
