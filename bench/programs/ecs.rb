# Components in hashes, with an inventory, keywords and churn: 1,000 entities, 500 frames.

ITEMS = %i[wood stone iron gold herb fish].freeze

class World
  attr_reader :positions, :bags

  def initialize
    @positions = {}
    @velocities = {}
    @healths = {}
    @bags = {}
    @last_id = 0
  end

  def spawn(x:, y:, hp: 100)
    id = @last_id += 1
    @positions[id] = { x: x, y: y }
    @velocities[id] = { x: id % 7 - 3, y: id % 5 - 2 }
    @healths[id] = { hp: hp }
    @bags[id] = Hash.new(0)
  end

  def step(frame)
    @velocities.each do |id, velocity|
      position = @positions[id]
      position[:x] += velocity[:x]
      position[:y] += velocity[:y]
    end
    @bags.each { |id, bag| bag[ITEMS[(id + frame) % 6]] += 1 }
    dead = []
    @healths.each { |id, health| dead << id if (health[:hp] -= 1) <= 0 }
    dead.each do |id|
      [@positions, @velocities, @healths, @bags].each { |store| store.delete(id) }
    end
    dead.size.times { |i| spawn(x: i, y: frame, hp: 20 + i % 60) }
  end
end

rng = Lcg.new(7)
world = World.new
1000.times { world.spawn(x: rng.int(800), y: rng.int(600), hp: 1 + rng.int(100)) }
500.times { |frame| world.step(frame) }
puts world.positions.values.sum { |p| p[:x] + p[:y] } + world.bags.values.sum { |bag| bag[:gold] }
