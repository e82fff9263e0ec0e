module GMR
  # What LDtk shows of a level beyond its tiles: IntGrid colours, and the tiles of entities.
  class Level
    module Layer
      # Whether it is an IntGrid with no tiles of its own.
      def __plain?
        @data[:type] == "IntGrid" && @data[:has_art] == false
      end

      def __draw_entities(_tint); end
    end

    class TileLayer < Tilemap
      def draw_colors(tint = nil)
        @view.draw_colors(self, *@colors, tint) if @colors
        self
      end

      # Keeps the values in ascending order, with their colours, which `define_tile` must not lose.
      def __adopt_colors
        return @colors = nil unless type == "IntGrid"

        values = __tiles.keys.select { |value| __tiles[value][:color] }.sort
        @colors = [values, values.map { |value| __tiles[value][:color] }]
      end
    end

    class ObjectLayer
      def __draw_entities(tint)
        @objects.each { |object| object.draw(tint) if object.visible? }
      end

      def __draw_entity(picture, transform, tint)
        @view.draw_entity(picture, transform, tint)
      end
    end

    class MapObject
      def texture
        @data[:entity_picture]&.texture
      end

      def source_rect
        @data[:source_rect]&.dup
      end

      def draw(tint = nil)
        if @data[:built_in_icon]
          Internal.warn_once("#{@layer.level.path}: entities that show LDtk's built-in icons are not drawn")
        end
        picture = @data[:entity_picture]
        @layer.__draw_entity(picture, transform, tint) if picture
        self
      end
    end
  end
end
