module GMR
  # The cells and their collision are native. The properties of tiles are kept here.
  class Tilemap
    # Characters that leave a cell empty unless a legend says otherwise.
    BLANKS = [" ", "."].freeze

    def self.from_rows(texture, tile_w, tile_h, rows, legend:)
      unless rows.is_a?(Array) && rows.all?(String)
        raise TypeError, "Tilemap.from_rows: expected an Array of Strings, got #{rows.class}"
      end
      raise TypeError, "Tilemap.from_rows: legend must be a Hash, not #{legend.class}" unless legend.is_a?(Hash)

      lines = rows.map { |row| row.chomp.chars }
      map = new(texture, tile_w, tile_h, lines.map(&:size).max || 0, lines.size)
      map.__spell(lines, legend.transform_keys(&:to_s))
    end

    alias __copy initialize_copy

    def initialize_copy(original)
      __copy(original)
      @tiles = __tiles.dup
    end

    def define_tile(index, properties = {}, **keywords)
      unless properties.is_a?(Hash)
        raise TypeError, "Tilemap#define_tile: expected a Hash of properties, got #{properties.inspect}"
      end

      tile = properties.merge(keywords).transform_keys { |key| __key(key) }
      tile[:solid] = true if tile[:shape] && !tile.key?(:solid) && !tile[:platform]
      index = __define(index, tile[:solid] || tile[:platform], !tile[:solid], tile[:shape])
      __tiles[index] = tile.freeze
      self
    end

    def tile_properties(x, y) = __tiles[get(x, y)]
    def tile_property(x, y, key) = tile_properties(x, y)&.[](__key(key))

    def hazard?(x, y) = __flag?(x, y, :hazard)
    def platform?(x, y) = __flag?(x, y, :platform)
    def ladder?(x, y) = __flag?(x, y, :ladder)
    def water?(x, y) = __flag?(x, y, :water)
    def slippery?(x, y) = __flag?(x, y, :slippery)
    def damage(x, y) = tile_property(x, y, :damage) || 0
    alias damage_at damage

    def inspect = "#<Tilemap #{width}x#{height} of #{tile_width}x#{tile_height} tiles>"

    def __tiles = @tiles ||= {}
    def __key(key) = key.is_a?(String) ? key.to_sym : key
    def __flag?(x, y, key) = tile_property(x, y, key) ? true : false

    def __spell(lines, legend)
      lines.each_with_index do |line, y|
        line.each_with_index do |char, x|
          unless legend.key?(char) || BLANKS.include?(char)
            raise ArgumentError, "Tilemap.from_rows: #{char.inspect} in row #{y}, column #{x} is not in the legend"
          end

          set(x, y, legend[char] || -1)
        end
      end
      self
    end

    # What Collision.tilemap_resolve returns.
    class Resolution
      def inspect
        sides = %w[left right top bottom].select { |side| send(:"#{side}?") }
        "#<Tilemap::Resolution x=#{x} y=#{y} vx=#{vx} vy=#{vy} hit=[#{sides.join(", ")}]>"
      end
    end
  end
end
