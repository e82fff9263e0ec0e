module GMR
  # The cells and their collision are native. The properties of tiles are kept here.
  class Tilemap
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
      return tile_property(x, nil, y) if key.nil? && x.is_a?(Vec2) && y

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

    def __key(key)
      key.is_a?(String) ? key.to_sym : key
    end

    def __flag?(x, y, key)
      tile_property(x, y, key) ? true : false
    end
  end

  CollisionResult = Tilemap::Resolution
end
