# What the village and the cave share: ground, rock, the figures on them, and light.
class Place
  FIRELIGHT = "#ffac58".freeze

  attr_reader :figures, :rock

  # `floor` is the first of eight tiles, of which the earlier are the plainer. `chart` is its colour on the minimap.
  def initialize(columns, rows, floor:, chart:, ambient:)
    @ground = Tilemap.new(Look.image(:ground), 16, 16, columns, rows)
    @random = Random.new(7) # so that a place is the same at every visit
    @ground.each_cell { |x, y| @ground.set(x, y, floor + (@random.rand**2 * 8).floor) }
    @layers = [@ground]
    @chart = Image.new(columns, rows, chart)
    @figures = []
    @emitters = []
    @lighting = Lighting.new(ambient: ambient, occluders: :rock, wall_depth: 1.3)
  end

  def bounds
    @ground.bounds
  end

  def minimap
    @minimap ||= Texture.from_image(@chart)
  end

  def add(figure)
    figures.push(figure).last
  end

  def remove(figure)
    figures.delete(figure)
    GMR.destroy(figure)
  end

  def draw
    @layers.each { |layer| layer.draw(0, 0) }
    figures.each(&:draw)
    shining, lit = @emitters.partition { |emitter| emitter.blend == :add }
    lit.each(&:draw)
    @lighting.draw
    shining.each(&:draw)
  end

  private

  # Lays a terrain where the block is true, and charts it in `color`. With a `tag` it is solid.
  def lay(terrain, color, tag: nil, &filled)
    map = Tilemap.new(Look.image(terrain), 16, 16, @ground.width, @ground.height)
    map.autotile(:blob, outside: terrain == :rock, &filled)
    map.each_cell { |x, y| @chart[x, y] = color if map.get(x, y) >= 0 }
    if tag
      47.times { |tile| map.define_tile(tile, solid: true) }
      Area.new(Transform2D.new, map, tags: tag)
    end
    @layers << map
    map
  end

  # `footprint` is the width and the depth of what cannot be walked through.
  def prop(image, position, footprint = [0.8, 0.5])
    width, depth = footprint
    figure = add(Figure.new(image, position))
    Area.new(figure.transform, Rect.new(-width / 2.0, 0.1 - depth, width, depth), solid: true)
    figure
  end

  def mark(x, y, columns, rows, color)
    columns.times { |dx| rows.times { |dy| @chart[x.floor + dx, y.floor + dy] = color } }
  end

  def glow(position, radius, color = FIRELIGHT, intensity: 1, shadows: false)
    Light.new(Transform2D.new(position: position), radius: radius, color: color, intensity: intensity, shadows: shadows)
  end

  def sparks(position, z: 0, **settings)
    @emitters << Emitter.new(Transform2D.new(position: position, z: z), blend: :add, **settings)
    @emitters.last
  end

  def hum(sound, position, range)
    Sound.load("sounds/#{sound}.ogg").start(at: position, range: range, loop: true, fade: 0.5)
  end
end
