# The forest, and all that lives in it.
class World
  NIGHT = "#1b1a48".freeze
  EARTH = "#231a33".freeze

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
    fit_screen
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
    fit_screen
    Graphics.clear(NIGHT)
    camera.use do
      level.draw
      Graphics.draw_rect(-20, level.height, level.width + 40, 40, EARTH, z: 5)
      things.each(&:draw)
      sparks.draw
    end
  end

  private

  # The shorter side shows 15 tiles. Thumbs get some earth below the level, so that they do not hide the fox.
  def fit_screen
    camera.view_height = Window.ui_height / 24
    camera.bounds = Rect.new(0, 0, level.width, level.height + (Input.last_device == :touch ? 2.5 : 0))
  end
end
