# Eight kinds of actor at one call, with mixins, `super`, keywords, `select` and `min_by`.
module Movable
  def update(dt, speed: 1.0)
    @x += @vx * dt * speed
    @vx = -@vx unless @x.between?(0, 500)
    super
  end
end

module Healing
  def update(dt, speed: 1.0)
    @hp = [@hp + 1, 100].min
    super(dt, speed: speed * 0.5)
  end
end

class Actor
  attr_reader :x, :hp, :team

  def initialize(index)
    @x = index * 1.5
    @vx = (index % 11) - 5.5
    @hp = 40 + (index % 50)
    @team = index.even? ? :red : :blue
    @age = 0.0
  end

  def update(dt, speed: 1.0)
    @age += dt * speed
  end

  def alive?
    @hp > 0
  end

  def hurt(amount:, kind: :blunt)
    @hp -= case kind
           when :blunt then amount
           when :fire then amount * 2
           else 1
           end
  end

  def distance_to(other)
    (other.x - @x).abs
  end
end

KINDS = Array.new(8) do |index|
  Class.new(Actor) do
    include Movable
    include Healing if index.odd?
  end
end

actors = Array.new(300) { |index| KINDS[index % 8].new(index) }
hits = 0
400.times do |frame|
  actors.each { |actor| actor.update(0.016, speed: 2.0) }
  actors.first(6).each do |hunter|
    enemies = actors.select { |other| other.team != hunter.team && other.alive? }
    prey = enemies.min_by { |other| hunter.distance_to(other) }
    next unless prey

    prey.hurt(amount: 1, kind: frame.even? ? :fire : :blunt)
    hits += 1
  end
end
puts hits + actors.sum(&:hp) + actors.map(&:x).max.floor
