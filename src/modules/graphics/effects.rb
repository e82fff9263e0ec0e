module GMR
  module Internal
    # Runs a game's block inside the drawing block that has just begun, and ends that whatever
    # happens.
    def self.drawing_block(id)
      yield
    ensure
      Graphics.__end_block(id)
    end
  end

  module Graphics
    def self.blend(mode, &block)
      raise ArgumentError, "Graphics.blend: a block is needed" unless block

      Internal.drawing_block(__blend(mode), &block)
    end

    def self.clip(*rect, &block)
      raise ArgumentError, "Graphics.clip: a block is needed" unless block

      box = if rect.size == 1
              rect.first
            else
              rect.flat_map { |part| part.is_a?(Vec2) ? part.to_a : part }
            end
      Internal.drawing_block(__clip(box), &block)
    end

    def self.mask(shape)
      raise ArgumentError, "Graphics.mask: a block is needed" unless block_given?
      unless shape.respond_to?(:call)
        raise TypeError, "Graphics.mask: expected a lambda that draws the shape, got #{shape.class}"
      end

      id = __mask
      Internal.drawing_block(id) do
        shape.call
        __use_mask(id)
        yield
      end
    end
  end

  class Canvas
    singleton_class.undef_method :load, :from_image if respond_to?(:load) # a test that rewinds loads this again

    def draw_to
      raise ArgumentError, "Canvas#draw_to: a block is needed" unless block_given?

      Internal.drawing_block(__draw_to) { yield self }
      self
    end

    def clear(color = :transparent)
      draw_to { Graphics.clear(color) }
    end

    def inspect
      "#<Canvas #{width}x#{height}>"
    end
  end

  class Shader
    def self.load(path, **uniforms)
      __load(path).set(**uniforms)
    end

    def set(**uniforms)
      uniforms.each { |name, value| __check(name, value) } if uniforms.size > 1
      uniforms.each { |name, value| self[name] = value }
      self
    end

    def use(**uniforms)
      raise ArgumentError, "Shader#use: a block is needed" unless block_given?

      set(**uniforms)
      Internal.drawing_block(__use) { yield self }
    end

    def inspect
      "#<Shader #{path}>"
    end
  end
end
