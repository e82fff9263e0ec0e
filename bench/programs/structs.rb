# Particles as Structs that are made with keywords, and Structs as the keys of a Hash.

Particle = Struct.new(:x, :y, :vx, :vy, :life, keyword_init: true) do
  def step(dt)
    self.x += vx * dt
    self.y += vy * dt
    self.life -= 1
  end

  def dead?
    life <= 0
  end
end
Cell = Struct.new(:x, :y)

particles = []
heat = Hash.new(0)
600.times do |frame|
  40.times { |i| particles << Particle.new(x: i * 1.0, y: 0.0, vx: (i % 7) - 3.0, vy: frame % 5 * 1.0, life: 20 + i) }
  particles.each { |particle| particle.step(0.016) }
  particles.first(20).each { |particle| heat[Cell.new(particle.x.floor, particle.y.floor)] += 1 }
  particles.reject!(&:dead?)
end
puts particles.size + heat.size + particles.sum { |particle| particle.x.floor }
