# All the particles: bursts by name, and the fireflies that drift through the forest.
class Sparks
  BURSTS = {
    dust: { color: "#d8c8d8", speed: 1..3, angle: 180..360, life: 0.2..0.4, size: [0.2, 0] },
    gold: { color: %w[#fffce0 #ffc040], speed: 3..7, drag: 5, life: 0.3..0.6, size: [0.2, 0] },
    shell: { color: "#e84878", speed: 4..9, angle: 200..340, gravity: [0, 30], size: [0.25, 0] },
    fur: { color: %w[#fff4e4 #ff8a3c], speed: 4..12, drag: 4, life: 0.4..0.7, size: [0.4, 0] }
  }.freeze

  def initialize(bounds)
    front = Transform2D.new(z: 4)
    @emitters = BURSTS.transform_values { |look| Emitter.new(front, **look) }
    @emitters[:fireflies] = Emitter.new(
      front, area: Rect.new(0, 5, bounds.w, 10), burst: 60, rate: 30, life: 3..5, speed: 0.1..0.6,
             size: 0.1, color: "#d8ff60", alpha: [0, 1, 0.3, 1, 0]
    )
  end

  def burst(name, point)
    @emitters[name].burst(14, at: point)
  end

  def draw
    @emitters.each_value(&:draw)
  end
end
