module GMR
  class Light
    def inspect
      "#<Light radius=#{radius} intensity=#{intensity} at #{transform.world_position}>"
    end
  end

  class Lighting
    def inspect
      "#<Lighting ambient=#{ambient.inspect} occluders=#{occluders.inspect}>"
    end
  end
end
