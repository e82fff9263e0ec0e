module GMR
  module Internal
    # The areas that Level#solidify made. It is a running thing with their owner and their scene, so
    # that areas which a reload adds get the same, and none is added once they have ended.
    class LevelSolids < Task
      def initialize(level, named, options)
        super()
        @level = level
        @names, @groups = named.partition { |it| it.is_a?(Level::Layer) }.map { |all| all.map(&:name) }
        @options = options
        @areas = {}
        __start(options[:owner])
        refresh
        warn_of_nothing_solid
      rescue StandardError => e
        destroy
        raise e
      end

      def areas
        @areas.values
      end

      def refresh
        return unless __live?

        wanted = {}
        @level.__all_layers.each { |layer| gather(layer, wanted) }
        (@areas.keys - wanted.keys).each { |key| @areas.delete(key).destroy }
        __within { wanted.each { |key, parts| place(key, *parts) } }
      end

      def destroy
        __end
        @areas.each_value(&:destroy)
      end

      private

      def gather(layer, wanted)
        named = @names.include?(layer.name) || layer.__in_group? { |it| @groups.include?(it.name) }
        return unless named || (@names.empty? && @groups.empty? && collides?(layer))

        solidity = layer.__solidity
        solidity = :solid if named && solidity != :one_way
        case layer
        when Tilemap
          layer.__default_to(solidity)
          wanted[[layer.object_id, 0]] = [layer.transform, layer, false]
        when Level::ObjectLayer
          layer.objects.each { |object| gather_object(object, solidity, wanted) }
        end
      end

      # A layer with parallax is not seen where its tiles would collide.
      def collides?(layer)
        solidity = layer.__solidity
        solidity ? %i[solid one_way].include?(solidity) : layer.parallax == Vec2.new(1, 1)
      end

      def gather_object(object, solidity, wanted)
        object.__solid_shapes(solidity).each_with_index do |(shape, one_way), index|
          wanted[[object.object_id, index]] = [object.transform, shape, one_way]
        end
      rescue ArgumentError => e
        Internal.warn_once("#{@level.path}: object #{object.id} is not solid: #{e.message}")
      end

      def place(key, transform, shape, one_way)
        options = { owner: __owner, solid: true, one_way: one_way }.merge(@options)
        area = @areas[key]
        if area.nil?
          @areas[key] = Area.new(transform, shape, **options)
        elsif !shape.is_a?(Tilemap)
          area.shape = shape
          area.one_way = options[:one_way]
        end
      end

      def warn_of_nothing_solid
        return if areas.any? { |area| !area.shape.is_a?(Tilemap) || area.shape.__collides? }

        Internal.warn_once(
          "nothing in #{@level.path} is solid; give tiles a collision shape or the property " \
          "`solid`, or name the layers, as in solidify(\"Ground\")"
        )
      end
    end
  end
end
