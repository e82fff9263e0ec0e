module GMR
  # The cells and their collision are native. The properties of tiles are kept here.
  class Tilemap
    MAX_BRUSH = 32

    def self.from_rows(texture, tile_w, tile_h, rows, legend:)
      unless rows.is_a?(Array) && rows.all? { |row| row.is_a?(String) }
        raise TypeError, "Tilemap.from_rows: the rows must be an Array of Strings"
      end
      raise TypeError, "Tilemap.from_rows: the legend must be a Hash" unless legend.is_a?(Hash)

      lines = rows.map { |row| row.chomp.chars }
      map = new(texture, tile_w, tile_h, lines.map(&:size).max || 0, lines.size)
      map.__spell(lines, { " " => nil, "." => nil }.merge(legend.transform_keys(&:to_s)))
    end

    alias __copy initialize_copy

    def initialize_copy(original)
      __copy(original)
      @tiles = __tiles.dup
      @steering = nil
    end

    def define_tile(index, properties = {}, **keywords)
      unless properties.is_a?(Hash)
        raise TypeError, "Tilemap#define_tile: expected a Hash, got #{properties.inspect}"
      end

      tile = properties.merge(keywords).transform_keys { |key| __key(key) }
      tile[:solid] = true if tile[:shape] && !tile.key?(:solid) && !tile[:platform]
      __store(index, tile.freeze)
      self
    end

    def tile_properties(x, y = nil)
      __tiles[y ? get(x, y) : get(x)]
    end

    def tile_property(x, y, key = nil)
      return tile_property(x, nil, y) if key.nil? && (x.is_a?(Vec2) || x.is_a?(Array)) && y

      tile = tile_properties(x, y)
      tile && tile[__key(key)]
    end

    def hazard?(x, y = nil)
      __flag?(x, y, :hazard)
    end

    def platform?(x, y = nil)
      __flag?(x, y, :platform)
    end

    def ladder?(x, y = nil)
      __flag?(x, y, :ladder)
    end

    def water?(x, y = nil)
      __flag?(x, y, :water)
    end

    def slippery?(x, y = nil)
      __flag?(x, y, :slippery)
    end

    def damage(x, y = nil)
      tile_property(x, y, :damage) || 0
    end
    alias damage_at damage

    def each_cell
      return enum_for(:each_cell) unless block_given?

      height.times { |y| width.times { |x| yield x, y } }
      self
    end

    def cells_along(points, radius = 0)
      brush = __brush(radius)
      cells = __line(points).flat_map { |x, y| brush.map { |dx, dy| [x + dx, y + dy] } }
      cells.uniq.select { |x, y| __inside?(x, y) }
    end

    def steer(from, to)
      __steer(@steering, from, to) || __steer(@steering = flow_field(cell_at(to)), from, to)
    end

    def inspect
      "#<Tilemap #{width}x#{height}, tiles #{tile_width}x#{tile_height}>"
    end

    # Returns the index as an Integer.
    def __store(index, tile)
      offset = tile[:sort_offset]
      index = __define(index, tile[:solid] || tile[:platform], !tile[:solid], tile[:shape])
      __sort_offset(index, offset.is_a?(Numeric) ? offset : 0)
      __tiles[index] = tile
      index
    end

    def __spell(lines, legend)
      lines.each_with_index do |line, y|
        line.each_with_index do |char, x|
          index = legend.fetch(char) do
            raise ArgumentError,
                  "Tilemap.from_rows: #{char.inspect} (row #{y}, column #{x}) is not in the legend"
          end
          set(x, y, index) if index
        end
      end
      self
    end

    class FlowField
      def inspect
        "#<Tilemap::FlowField>"
      end
    end

    class Resolution
      def inspect
        sides = %w[left right top bottom].select { |side| send("#{side}?") }
        "#<Tilemap::Resolution x=#{x} y=#{y} vx=#{vx} vy=#{vy} hit=[#{sides.join(', ')}]>"
      end
    end

    private

    def __tiles
      @tiles ||= {} # rubocop:disable Naming/MemoizedInstanceVariableName
    end

    def __inside?(x, y)
      x >= 0 && y >= 0 && x < width && y < height
    end

    # The steps to the cells within a radius.
    def __brush(radius)
      unless Internal.number(radius, "Tilemap#cells_along: radius").between?(0, MAX_BRUSH)
        raise ArgumentError, "Tilemap#cells_along: a radius is from 0 to the limit of #{MAX_BRUSH}, got #{radius}"
      end

      reach = (-radius.floor..radius.floor).to_a
      reach.product(reach).select { |dx, dy| Math.hypot(dx, dy) <= radius }
    end

    def __line(points)
      unless points.is_a?(Array)
        raise TypeError,
              "Tilemap#cells_along: expected an Array of cells, got #{points.inspect}"
      end

      corners = points.map { |point| __checked_cell(point) }
      corners.first(1) + corners.each_cons(2).flat_map do |(x, y), (to_x, to_y)|
        steps = [(to_x - x).abs, (to_y - y).abs].max
        (1..steps).map { |i| [x + ((to_x - x) * i).fdiv(steps).round, y + ((to_y - y) * i).fdiv(steps).round] }
      end
    end

    def __checked_cell(point)
      unless point.is_a?(Vec2) || (point.is_a?(Array) && point.size == 2)
        raise TypeError, "Tilemap#cells_along: expected a Vec2 or [x, y] for a cell, got #{point.inspect}"
      end

      cell = point.to_a.map { |it| Internal.number(it, "Tilemap#cells_along").floor }
      __inside?(*cell) ? cell : raise(ArgumentError, "Tilemap#cells_along: #{cell} is outside the map")
    end

    def __key(key)
      key.is_a?(String) ? key.to_sym : key
    end

    def __flag?(x, y, key)
      tile_property(x, y, key) ? true : false
    end
  end

  CollisionResult = Tilemap::Resolution
end
