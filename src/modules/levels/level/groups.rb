module GMR
  class Level
    # A group layer of Tiled's. Its offset, tint and the rest were passed to its layers on loading.
    class Group
      attr_reader :level, :group, :properties

      def name
        @data[:name]
      end

      def type
        @data[:type]
      end

      def layers
        @level.__all_layers.select { |layer| layer.__in_group? { |it| it.equal?(self) } }
      end

      def groups
        @level.groups.select { |it| it.group.equal?(self) }
      end

      def visible?
        @visible
      end

      # What the editor hides inside it stays hidden.
      def visible=(visible)
        @visible = visible ? true : false
        inside = groups + layers.select { |layer| layer.group.equal?(self) }
        inside.each { |it| it.visible = @visible && it.__shown_in_group? }
      end

      def draw(tint = nil)
        layers.each { |layer| layer.draw(tint) if layer.visible? }
        self
      end

      def inspect
        "#<Level::Group #{@data && name.inspect}>"
      end

      def __shown_in_group?
        @data[:shown_in_group]
      end

      # What the game has set stays, unless the file has changed that very thing.
      def __adopt(level, data)
        @level = level
        @group = data[:group] && level.groups[data[:group]]
        @visible = data[:visible] unless @data && @data[:visible] == data[:visible]
        @properties = level.__resolve(data[:properties])
        @data = data
      end
    end

    module Layer
      def group
        @data[:group] && @level.groups[@data[:group]]
      end

      # Whether the block is true of any group around it.
      def __in_group?
        around = group
        around = around.group until around.nil? || yield(around)
        !around.nil?
      end

      def __shown_in_group?
        @data[:shown_in_group]
      end
    end
  end
end
