module GMR
  class Level
    # A tileset of a Tiled map.
    class Tileset
      attr_reader :name, :type, :first, :properties

      def initialize(level, data)
        raise TypeError, "a Tileset comes from Level#tilesets" unless level.is_a?(Level)

        @name, @type, @first = data.values_at(:name, :type, :first)
        @properties = level.__resolve(data[:properties])
        @sets = data[:terrain_sets].map { |set| Internal::TerrainSet.new(set) }
      end

      def terrains
        @sets.flat_map(&:terrains)
      end

      def inspect
        "#<Level::Tileset #{name.inspect}>"
      end

      def __sets
        @sets
      end
    end

    class TileLayer < Tilemap
      def paint(*place, terrain, set: nil)
        index = get(*place)
        x, y = place.size == 1 ? place.first.to_a : place
        name = terrain&.to_s
        sets = __terrain_sets(name, set&.to_s)
        # Of several sets, the one that the cell is painted with already is the likeliest.
        chosen = sets.find { |it| it.holds?(index) } || (sets.first if name)
        chosen&.paint(self, x.floor, y.floor, name) if x >= 0 && y >= 0 && x < width && y < height
        self
      end

      private

      def __terrain_sets(terrain, set)
        sets = @level.tilesets.flat_map(&:__sets)
        if set
          Internal.unknown!("terrain set", set, sets.map(&:name)) if sets.none? { |it| it.name == set }
          sets = sets.select { |it| it.name == set }
        end
        return sets unless terrain

        found = sets.select { |it| it.terrains.include?(terrain) }
        found.empty? ? Internal.unknown!("terrain", terrain, sets.flat_map(&:terrains).uniq) : found
      end
    end
  end

  module Internal
    # Paints with one of Tiled's terrain sets. A tile's Wang id is the terrain at each of its sides and
    # corners, clockwise from the top. Terrains count from 1, and 0 is none.
    class TerrainSet
      Choice = Struct.new(:index, :flips, :id, :chance)
      NONE = Array.new(8, 0).freeze
      # The native step towards each place of an id. Sides come first, since they share the most.
      STEPS = { 0 => 3, 2 => 0, 4 => 1, 6 => 2, 1 => 7, 3 => 4, 5 => 5, 7 => 6 }.freeze
      # How many cells away a change may spread, where two terrains meet only by way of others.
      REACH = 8

      attr_reader :name, :terrains

      def initialize(data)
        @name, @terrains, @tiles, @flips = data.values_at(:name, :terrains, :tiles, :flips)
        @best = {}
        @distances = {}
      end

      def holds?(index)
        index >= 0 && ids.key?(index)
      end

      def paint(map, x, y, terrain)
        number = terrain ? @terrains.index(terrain) + 1 : 0
        wanted = used.map { |it| it ? number : 0 }
        choices = best(wanted, Array.new(8)).select { |it| it.id.include?(number) }
        raise ArgumentError, "Level::TileLayer#paint: no tile has the terrain #{terrain.inspect}" if choices.empty?

        settled = { [x, y] => put(map, [x, y], choices) }
        queue = [[x, y]]
        queue.concat(join_neighbors(map, queue.shift, settled, [x, y])) until queue.empty?
      end

      private

      def ids
        @ids ||= @tiles.to_h { |index, id, _| [index, id] }.merge(-1 => NONE)
      end

      # Which places the set marks: corners, sides or both.
      def used
        @used ||= Array.new(8) { |place| @tiles.any? { |_, id, _| id[place] != 0 } }
      end

      # The terrains that share a tile.
      def mixes
        @mixes ||= @tiles.map { |_, id, _| (0..7).select { |place| used[place] }.map { |place| id[place] }.uniq }.uniq
      end

      def choices
        @choices ||= @flips.flat_map do |flips|
          @tiles.map { |index, id, chance| Choice.new(index, flips, flipped(id, flips), chance) }
        end << Choice.new(-1, 0, NONE, 1)
      end

      def flipped(id, flips)
        { 1 => 6, 4 => 8, 2 => 4 }.inject(id) do |turned, (flip, mirror)|
          flips & flip == 0 ? turned : Array.new(8) { |place| turned[(mirror - place) % 8] }
        end
      end

      # How many tiles it takes to lead from one terrain to each other. Without this, a terrain that
      # is painted beside one that it never meets would flood it.
      def distances(from)
        @distances[from] ||= begin
          found = Hash.new(@terrains.size + 1).update(from => 0)
          queue = [from]
          while (terrain = queue.shift)
            met = mixes.select { |mix| mix.include?(terrain) }.flatten.uniq - found.keys
            met.each { |other| found[other] = found[terrain] + 1 }
            queue.concat(met)
          end
          found
        end
      end

      # The tiles that have what is `required`, and differ least from `wanted`.
      def best(wanted, required)
        @best[wanted + required] ||= begin
          fitting = choices.select { |it| (0..7).all? { |place| [nil, it.id[place]].include?(required[place]) } }
          by_misses = fitting.group_by { |it| (0..7).sum { |place| distances(wanted[place])[it.id[place]] } }
          by_misses[by_misses.keys.min] || []
        end
      end

      # Returns the cells that it changed.
      def join_neighbors(map, cell, settled, start)
        STEPS.values.map { |step| map.__neighbor(*cell, step) }.select do |other|
          x, y = other
          next if settled.key?(other) || x < 0 || y < 0 || x >= map.width || y >= map.height
          next if (x - start[0]).abs > REACH || (y - start[1]).abs > REACH

          join(map, other, settled)
        end
      end

      def join(map, cell, settled)
        id = ids[map.get(*cell)] or return
        id = flipped(id, map.__flips(*cell))
        required = required_of(map, cell, settled)
        wanted = Array.new(8) { |place| required[place] || id[place] }
        return if wanted == id

        # An empty cell takes only a tile that is empty on its other sides.
        choices = best(wanted, id == NONE ? wanted : required)
        settled[cell] = put(map, cell, choices) unless choices.empty?
      end

      def required_of(map, cell, settled)
        required = Array.new(8)
        STEPS.each do |place, step|
          other = settled[map.__neighbor(*cell, step)] or next
          (place.even? ? [-1, 0, 1] : [0]).each { |by| required[(place + by) % 8] = other[(place + 4 - by) % 8] }
        end
        required
      end

      # The choice depends only on the cell, so painting repeats and leaves `rand` alone.
      def put(map, cell, choices)
        x, y = cell
        left = Random.new(((x * 7919) + (y * 104_729)) % 1_000_003).rand * choices.sum(&:chance)
        tile = choices.find { |it| (left -= it.chance) < 0 } || choices.first
        map.set(x, y, tile.index, flip_x: tile.flips & 4 != 0, flip_y: tile.flips & 2 != 0,
                                  flip_diagonal: tile.flips & 1 != 0)
        tile.id
      end
    end
  end
end
