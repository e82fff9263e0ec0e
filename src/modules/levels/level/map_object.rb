module GMR
  class Level
    # An object of Tiled's, or an entity of LDtk's. Its lengths are kept in pixels and turned into
    # units when they are read, so they follow Graphics.pixels_per_unit.
    class MapObject
      attr_reader :layer, :properties

      %i[id name type kind rotation text tile tags].each do |field|
        define_method(field) { @data[field] }
      end

      def [](key)
        @properties[key]
      end

      def position
        @data[:position] / Graphics.pixels_per_unit
      end

      def x
        position.x
      end

      def y
        position.y
      end

      def width
        @data[:box].w / Graphics.pixels_per_unit
      end

      def height
        @data[:box].h / Graphics.pixels_per_unit
      end

      def center
        box = @data[:box]
        __in_level(Vec2.new(box.x + (box.w / 2), box.y + (box.h / 2)))
      end

      def points
        return [position] if kind == :point

        own = @data[:points]
        (own.empty? ? Internal::LevelShapes.corners(@data[:box]) : own).map { |it| __in_level(it) }
      end

      def bounds
        Internal::LevelShapes.around(points)
      end

      def shape
        Internal::LevelShapes.of(@data[:slanted] ? :polygon : kind, @data[:box], @data[:points])
      end

      def transform
        return @transform if @transform

        @transform = Transform2D.new(x: x, y: y, rotation: rotation, parent: @layer.transform)
        __update_picture
        @transform
      end

      def visible?
        @visible
      end

      def visible=(visible)
        @visible = visible ? true : false
        __update_picture
      end

      def inspect
        return "#<Level::MapObject>" unless @data

        "#<Level::MapObject #{name.inspect} #{type.empty? ? kind : type} at (#{x}, #{y})>"
      end

      def initialize_copy(_original)
        raise TypeError, "a level's object cannot be copied"
      end

      # Pairs of a shape and whether it is one-way. `default` is the solidity of the layer.
      def __solid_shapes(default)
        solidity = @data[:solidity] || default
        return [] if solidity == :none

        outlines = @data[:outlines] || []
        unless outlines.empty?
          return outlines.map do |points, one_way|
            [Internal::LevelShapes.polygon(points), one_way || solidity == :one_way]
          end
        end
        return [] unless %i[solid one_way].include?(solidity)

        [shape].flatten.compact.map { |it| [it, solidity == :one_way] }
      end

      def __detach
        @scenery = nil
      end

      # What the game has set stays, unless the file has changed that very thing.
      def __adopt(layer, scenery, data)
        before = @data || {}
        @data = data
        if @transform
          @transform.parent = layer.transform if @transform.parent.equal?(@layer.transform)
          @transform.position = position if before[:position] != data[:position]
          @transform.rotation = rotation if before[:rotation] != rotation
        end
        @visible = data[:visible] if before[:visible] != data[:visible]
        @layer = layer
        @scenery = scenery
        @properties = layer.level.__resolve(data[:properties])
        __update_picture
        self
      end

      private

      def __in_level(point)
        (@data[:position] + point.rotated(rotation)) / Graphics.pixels_per_unit
      end

      def __update_picture
        @scenery.update_object(@data[:picture], @visible, @transform) if @scenery && @data[:picture]
      end
    end
  end
end
