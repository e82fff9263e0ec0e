module GMR
  module Internal
    # A loaded asset with a setting of its own is kept. If it were freed and loaded again, the
    # picture would depend on when the collector ran.
    def self.keep_if(asset, wanted)
      @kept ||= {}
      wanted ? @kept[asset] = true : @kept.delete(asset)
    end
  end

  class Texture
    alias __set_filter filter=

    def filter=(filter)
      __set_filter(filter)
      Internal.keep_if(self, filter || @__updated) if __has_path?
    end

    def update(image)
      __update(image)
      Internal.keep_if(self, @__updated = true) if __has_path?
      self
    end

    # Its memory is freed once nothing refers to it, which is never too early for a sprite.
    def release
      nil
    end

    def ref_count
      users = 1
      [Sprite, Tilemap, Emitter].each do |kind|
        ObjectSpace.each_object(kind) { |user| users += 1 if user.texture.equal?(self) }
      end
      users
    end

    def inspect
      "#<Texture #{width}x#{height}>"
    end
  end

  class Image
    def inspect
      "#<Image #{width}x#{height}>"
    end
  end

  class Mesh
    def inspect
      "#<Mesh of #{size} points>"
    end
  end

  class Sprite
    extend Internal::Counted

    def inspect
      "#<Sprite #{width}x#{height} at #{transform.position}>"
    end
  end

  class Camera2D
    def use
      raise ArgumentError, "Camera2D#use: a block is needed" unless block_given?

      self.begin
      begin
        yield self
      ensure
        __leave
      end
    end

    def follow(*subject, **options)
      subject.empty? && options.empty? ? __subject : __follow(*subject, **options)
    end

    def follow=(subject)
      __follow(subject)
    end

    def inspect
      "#<Camera2D target=#{target} zoom=#{zoom} view_height=#{view_height}>"
    end
  end

  module Internal
    # Where in the world something that a camera follows is.
    def self.position_of(thing)
      return thing if thing.is_a?(Vec2) || thing.is_a?(Array)

      transform = thing.transform if thing.respond_to?(:transform)
      return transform.world_position if transform
      return thing.position if thing.respond_to?(:position)
      return [thing.x, thing.y] if thing.respond_to?(:x) && thing.respond_to?(:y)

      raise TypeError, "a camera follows a Transform2D or what has transform, position, " \
                       "or x and y, which #{thing.class} has not"
    end
  end
end
