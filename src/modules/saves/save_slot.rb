module GMR
  # One saved game and its thumbnail: saves/NAME.json and saves/NAME.png in the data root.
  class SaveSlot
    THUMBNAIL_WIDTH = 192

    attr_reader :name, :data, :thumbnail, :error

    def initialize(name, type = nil)
      unless [Integer, Symbol, String].any? { |kind| name.is_a?(kind) }
        raise TypeError, "SaveSlot.new: expected an Integer, a Symbol or a String for a name, got #{name.inspect}"
      end
      if name.to_s.empty? || name.to_s.match?(%r{[/\\]})
        raise ArgumentError, "SaveSlot.new: a name cannot be empty or have a slash, got #{name.inspect}"
      end
      unless type.nil? || (type.is_a?(Class) && type < Serializable)
        raise TypeError, "SaveSlot.new: expected a class that includes Serializable, got #{type.inspect}"
      end

      @name = name
      @type = type
      @data_path, @picture_path = %w[json png].map { |ending| File.__normalize("saves/#{name}.#{ending}") }
      __read
    end

    def empty?
      @empty
    end

    def damaged?
      !@error.nil?
    end

    def save(data, picture: nil, width: THUMBNAIL_WIDTH)
      raise TypeError, "SaveSlot#save: expected a #{@type}, got #{data.class}" if @type && !data.is_a?(@type)

      small = picture && __shrink(picture, width)
      File.write_json(@data_path, data)
      __write_thumbnail(small)
      __read
    end

    def delete
      [@data_path, @picture_path].each { |path| File.delete(path) }
      __read
    end

    def inspect
      "#<SaveSlot #{name.inspect}#{' (empty)' if empty?}#{' (damaged)' if damaged?}>"
    end

    private

    def __read
      @data = @thumbnail = @error = nil
      @empty = !File.exist?(@data_path)
      return self if @empty

      plain = File.read_json(@data_path)
      @data = @type ? @type.deserialize(plain) : plain
      @thumbnail = __read_thumbnail
      self
    rescue IOError, TypeError, ArgumentError, RangeError => e
      @error = e
      self
    end

    def __read_thumbnail
      Texture.load(@picture_path, root: :data) if File.exist?(@picture_path)
    rescue IOError
      nil
    end

    def __shrink(picture, width)
      raise TypeError, "SaveSlot#save: picture: expected an Image, got #{picture.inspect}" unless picture.is_a?(Image)

      Internal.number(width, "SaveSlot#save: width")
      picture.resize(width, [(width * picture.height.fdiv(picture.width)).round, 1].max)
    end

    # The game is saved by now, so a failure here costs only the picture. The old one goes first,
    # because it shows another game.
    def __write_thumbnail(image)
      File.delete(@picture_path)
      image&.save(@picture_path)
    rescue IOError => e
      Internal.warn_once("save slot #{name.inspect} has no thumbnail: #{e.message}")
    end
  end
end
