# The forest, and all that lives in it.
class World
  attr_reader :level, :camera, :things, :fox, :sparks, :coins, :seconds
  attr_accessor :coins_taken

  def initialize
    @things = []
    @level = Level.load("maps/forest.tmx")
    @sparks = Sparks.new(level.bounds)
    level.layer(:hazards).transform.z = 3
    populate(level)
    @fox = things.find { |thing| thing.is_a?(Fox) }
    @coins = things.grep(Coin).size
    @coins_taken = 0
    @seconds = 0
    @camera = Camera2D.new(view_height: 15, target: fox.position)
    camera.bounds = level.bounds
    ahead = Transform2D.new(parent: fox.transform, x: 2, y: -1.5)
    camera.follow(ahead, smoothing: 0.9, deadzone: Rect.new(0, 0, 1, 2))
  end

  # Makes a map solid, and brings its objects to life.
  def populate(map)
    map.solidify
    map.objects.each { |spot| things << Object.const_get(spot.type).new(self, spot) }
  end

  def deadly?(point)
    hazards = level.layer(:hazards)
    hazards.hazard?(*hazards.cell_at(point))
  end

  def update(dt)
    @seconds += dt
    things.each { |thing| thing.update(dt) }
  end

  def draw
    camera.use do
      level.draw
      things.each(&:draw)
      sparks.draw
    end
  end
end
