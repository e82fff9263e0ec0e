# Does a level's size matter to rigid bodies? Ten tumble in the middle room of a level that turns, which
# is solid all round it: first as one tilemap, and then as an area for each tile.
ROOM = 10
SIDES = [32, 317].freeze # 1,024 and 100,489 cells
FRAMES = 600

class Tumbler < Scene
  attr_reader :times

  def initialize(kind, side)
    super()
    @kind = kind
    @side = side
    @times = []
  end

  def init
    @level = Transform2D.new
    @kind == :tilemap ? build_tilemap : build_areas
    10.times do |i|
      RigidBody.new(Area.new(Transform2D.new(x: (i % 5 * 1.5) - 3, y: i / 5 * 1.5), Rect.new(-0.5, -0.5, 1, 1)))
    end
  end

  def update(dt)
    @level.rotation += 30 * dt
    @times << (Time.now - @last) if @last
    @last = Time.now
  end

  private

  def build_tilemap
    map = Tilemap.new(Texture.from_image(Image.new(1, 1, :white)), 1, 1, @side, @side).define_tile(0, solid: true)
    map.fill(0)
    map.fill_rect((@side / 2) - (ROOM / 2), (@side / 2) - (ROOM / 2), ROOM, ROOM, -1)
    Area.new(@level, map, offset: [-(@side / 2), -(@side / 2)])
  end

  def build_areas
    room = (-ROOM / 2)...(ROOM / 2)
    cells = Array.new(@side) { |i| i - (@side / 2) }
    cells.product(cells).each do |x, y|
      next if room.cover?(x) && room.cover?(y)

      Area.new(Transform2D.new(x: x, y: y, parent: @level), Rect.new(0, 0, 1, 1), solid: true)
    end
  end
end

def init
  Graphics.pixels_per_unit = 1
  Physics.gravity = [0, 10]
  Sequence.start do |s|
    %i[tilemap areas].each do |kind|
      small, large = SIDES.map { |side| median_frame(s, Tumbler.new(kind, side)) }
      puts format("tumbling: on %<kind>s, %<small>.3f ms a frame with 1,000 tiles and %<large>.3f ms with 100,000",
                  kind: kind, small: small, large: large)
    end
    System.quit
  end
end

def median_frame(sequence, scene)
  SceneManager.load(scene)
  sequence.wait_until { scene.times.size == FRAMES }
  scene.times.sort[FRAMES / 2] * 1000
end
