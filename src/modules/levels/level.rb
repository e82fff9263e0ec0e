module GMR
  # A map from an editor. The native readers describe it in a Hash, with lengths in pixels. A reload
  # gives the same Level, layers and objects a new description.
  class Level
    # Lets a Hash with Symbol keys answer to Strings too.
    BY_STRING = proc { |hash, key| hash[key.to_sym] if key.is_a?(String) }

    SIDES = %w[north north_east east south_east south south_west west north_west above below overlap].freeze

    def self.load(path, level = 0)
      raise TypeError, "Level.load: expected a level's name or place, got an Array" if level.is_a?(Array)

      new(path, *__read(path, level || 0).first)
    end

    def self.load_all(path, depth: nil, world: nil)
      __read(path, [depth, world]).map do |data, watch|
        level = new(path, data, watch)
        level.__place
        level
      end
    end

    attr_reader :path, :transform, :properties, :layers, :image_layers, :object_layers, :groups, :tilesets

    def initialize(path, data = nil, watch = nil)
      unless watch.is_a?(Internal::LevelWatch)
        raise TypeError, "a Level is made with Level.load(path), not with `new`"
      end

      @path = path.dup.freeze
      @transform = Transform2D.new
      @by_key = {}
      @objects_by_key = {}
      @groups_by_key = {}
      __adopt(data, watch)
    end

    def initialize_copy(_original)
      raise TypeError, "a Level cannot be copied; load it again"
    end

    def name
      @data[:name]
    end

    def type
      @data[:type]
    end

    def background
      @data[:background]
    end

    def world_position
      @data[:world_position] / Graphics.pixels_per_unit
    end

    def world
      @data[:world] unless @data[:world].empty?
    end

    def depth
      @data[:depth]
    end

    def neighbors(side = nil)
      side &&= side.to_s
      Internal.unknown!("side", side, SIDES) if side && !SIDES.include?(side)
      @data[:neighbors].select { |_, it| !side || it == side }.map { |name, _| name.dup }
    end

    def width
      @data[:bounds].w / Graphics.pixels_per_unit
    end

    def height
      @data[:bounds].h / Graphics.pixels_per_unit
    end

    def bounds
      corners = Internal::LevelShapes.corners(Internal::LevelShapes.in_units(@data[:bounds]))
      Internal::LevelShapes.around(corners.map { |corner| @transform.to_world(corner) })
    end

    def layer(name)
      name = name.to_s
      found = @layers.find { |it| it.name == name } || @all.find { |it| it.name == name }
      found ||= @groups.find { |it| it.name == name }
      found || Internal.unknown!("layer", name, (@all + @groups).map(&:name))
    end

    def layer?(name)
      (@all + @groups).any? { |it| it.name == name.to_s }
    end

    def group(name)
      @groups.find { |it| it.name == name.to_s } || Internal.unknown!("group", name.to_s, @groups.map(&:name))
    end

    def objects(type = nil)
      type.nil? ? @objects : @objects.select { |it| it.type == type.to_s }
    end

    def object(name)
      name = name.to_s
      found = @objects.find { |it| it.name == name }
      found || Internal.unknown!("object", name, @objects.map(&:name).uniq - [""])
    end

    def draw(tint = nil, int_grids: @bare, entities: false)
      index = 0
      while (layer = @all[index])
        if layer.visible?
          layer.__draw(tint)
          layer.draw_colors(tint) if int_grids && layer.__plain?
          layer.__draw_entities(tint) if entities
        end
        index += 1
      end
      self
    end

    def solidify(*names, **options)
      solids = Internal::LevelSolids.new(self, names.flatten.map { |it| layer(it) }, options)
      @solids&.destroy
      @solids = solids
      solids.areas
    end

    def on_reload(&block)
      raise ArgumentError, "Level#on_reload: a block is needed" unless block

      @on_reload&.cancel
      @on_reload = Internal::Watch.new(nil, @path, block)
      self
    end

    def inspect
      return "#<Level>" unless @all

      "#<Level #{name.inspect} from #{path}: #{@all.size} layers, #{@objects.size} objects>"
    end

    def __all_layers
      @all
    end

    # A level that is still where its world put it follows the world's file.
    def __place
      @transform.position = @placed = world_position
    end

    def __id
      @data[:id]
    end

    # `levels` are those of this one's file, itself included.
    def __reload_together(levels)
      levels.zip(Level.__read_again(@path, levels.map(&:__id))) { |level, read| level.__reload(*read) }
    end

    def __reload(data, watch)
      __adopt(data, watch)
      __place if @placed == @transform.position
      @solids&.refresh
      @on_reload&.__queue(self)
    end

    def __adopt(data, watch)
      @watch&.level = nil
      @watch = watch
      watch.level = self
      @data = data
      described = data.delete(:layers)
      __adopt_objects(described.flat_map { |layer| layer[:objects] || [] })
      @properties = __resolve(data[:properties])
      @tilesets = data.delete(:tilesets).map { |it| Tileset.new(self, it) }.freeze
      __adopt_groups(data.delete(:groups))
      __adopt_layers(described)
      @bare = @image_layers.empty? && @layers.all?(&:__plain?)
    end

    # Pairs each description with the thing that had its id before, or else with a new one. Old
    # files give all things the same id, so repeats are told apart by their order.
    def __match(before, described, field)
      repeats = Hash.new(-1)
      described.to_h do |data|
        key = [data[field], repeats[data[field]] += 1]
        [key, before[key] || yield(data)]
      end
    end

    # Turns references into the objects that they name. One that is in another level stays an id.
    def __resolve(value)
      case value
      when Hash
        value.each_with_object(Hash.new(&BY_STRING)) { |(key, it), all| all[key] = __resolve(it) }
      when Array then value.map { |it| __resolve(it) }
      when Internal::ObjectId then @objects_by_key[[value.id, 0]] || value.id
      else value
      end
    end

    # Converts a table of tiles once for all the layers that share it.
    def __tile_table(described)
      unless described.equal?(@described_tiles)
        @described_tiles = described
        @tile_table = described.transform_values { |tile| __resolve(tile).freeze }
      end
      @tile_table.dup
    end

    private

    # Objects come first, since the properties of anything may refer to them.
    def __adopt_objects(described)
      @objects_by_key.each_value(&:__detach)
      @objects_by_key = __match(@objects_by_key, described, :id) { MapObject.new }
      @objects = @objects_by_key.values.freeze
      described.zip(@objects) { |data, object| data[:object] = object }
    end

    def __adopt_groups(described)
      @groups_by_key = __match(@groups_by_key, described, :id) { Group.new }
      @groups = @groups_by_key.values.freeze
      described.zip(@groups) { |data, group| group.__adopt(self, data) }
    end

    def __adopt_layers(described)
      kinds = { tiles: TileLayer, image: ImageLayer, objects: ObjectLayer }
      described.each { |data| data[:key] = [data[:kind], data[:id]] }
      @by_key = __match(@by_key, described, :key) { |data| kinds[data[:kind]].new(self, data) }
      @all = @by_key.values
      described.zip(@all) { |data, layer| layer.__adopt(data) }
      @layers, @image_layers, @object_layers = kinds.values.map { |kind| @all.grep(kind).freeze }
    end
  end
end
