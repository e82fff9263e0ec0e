module GMR
  class Level
    # What every kind of layer has.
    module Layer
      attr_reader :level, :transform, :properties, :blend
      attr_writer :visible

      def name
        @data[:name]
      end

      def type
        @data[:type]
      end

      def visible?
        @visible ? true : false
      end

      def color
        @view.color
      end

      def color=(color)
        @view.color = color
      end

      def alpha
        @view.alpha
      end

      def alpha=(alpha)
        @view.alpha = alpha
      end

      def blend=(mode)
        modes = %i[normal add multiply]
        Internal.unknown!("blend mode", mode.to_s, modes.map(&:to_s)) unless modes.include?(mode)
        @blend = mode
      end

      def parallax
        @view.parallax
      end

      def parallax=(factor)
        @view.parallax = factor
      end

      def inspect
        "#<#{self.class.name.sub('GMR::', '')} #{@data && name.inspect}>"
      end

      def initialize_copy(_original)
        raise TypeError, "a level's layer cannot be copied"
      end

      def __solidity
        @data[:solidity]
      end

      # A normal layer takes the blend of the block that it is drawn in.
      def __paint(content, tint)
        @blend == :normal ? @view.draw(content, tint) : Graphics.blend(@blend) { @view.draw(content, tint) }
        self
      end

      def __join(level)
        @level = level
        @transform = Transform2D.new(parent: level.transform)
        @view = Internal::LayerView.new(@transform)
      end

      # What the game has set stays, unless the file has changed that very thing.
      def __adopt(data)
        %i[visible color alpha parallax blend].each do |key|
          send("#{key}=", data[key]) unless @data && @data[key] == data[key]
        end
        @transform.scale = data[:scale] unless @data && @data[:scale] == data[:scale]
        sorted = data[:properties][:y_sort]
        self.y_sort = sorted if respond_to?(:y_sort=) && sorted != (@data && @data[:properties][:y_sort])
        @view.parallax_origin = data[:parallax_origin]
        @properties = @level.__resolve(data[:properties])
        @data = data
      end
    end

    class TileLayer < Tilemap
      include Layer

      def initialize(level, data) # rubocop:disable Lint/MissingSuper
        __copy(data[:content])
        __join(level)
        @defined = {}
      end

      alias __draw_elsewhere draw

      def draw(*given, **options)
        placed = given.size > 1 || given.first.is_a?(Transform2D) || !options.empty?
        placed ? __draw_elsewhere(*given, **options) : __draw(given.first)
      end

      # A tile that says nothing of its collision has that of its layer.
      def tile_properties(x, y = nil)
        tile = super
        return tile if @default.nil? || (y ? get(x, y) : get(x)) < 0

        tile ? __with_default(tile) : @default
      end

      def __with_default(tile)
        return tile if @default.nil? || tile.key?(:solid)
        return tile if tile[:platform] || tile[:ladder] || tile[:water] || tile[:hazard]

        tile.merge(@default).freeze
      end

      def __draw(tint)
        __paint(self, tint)
      end

      def __store(index, tile)
        index = super(index, __with_default(tile))
        __tiles[index] = @defined[index] = tile
        index
      end

      # The game's own definitions are applied over the layer's solidity.
      def __default_to(solidity)
        flag = { solid: :solid, one_way: :platform }[solidity]
        @default = flag && { flag => true }.freeze
        __define_default(flag, flag == :platform)
        @defined.to_a.each { |index, tile| __store(index, tile) }
      end

      def __adopt(data)
        __assign(data.delete(:content))
        super
        @tiles = @level.__tile_table(data.delete(:tiles))
        __adopt_colors
        @tiles.each { |index, tile| __sort_offset(index, tile[:sort_offset]) if tile[:sort_offset].is_a?(Numeric) }
        __default_to(__solidity)
      end
    end

    # A layer whose pictures are not on a grid.
    module SceneryLayer
      include Layer

      def initialize(level, _data)
        __join(level)
      end

      def layer
        @view.layer
      end

      def layer=(layer)
        @view.layer = layer
      end

      def draw(tint = nil)
        __paint(@data[:content], tint)
      end
      alias __draw draw
    end

    class ImageLayer
      include SceneryLayer

      def texture
        @data[:content].texture
      end
    end

    class ObjectLayer
      include SceneryLayer

      attr_reader :objects

      def y_sort?
        @view.y_sort
      end
      alias y_sort y_sort?

      def y_sort=(sorted)
        @view.y_sort = sorted
      end

      def __adopt(data)
        super
        @objects = data[:objects].map { |it| it[:object].__adopt(self, data[:content], it) }.freeze
      end
    end
  end
end
