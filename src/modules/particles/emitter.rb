module GMR
  class Emitter
    def active?
      emitting? || count > 0
    end

    def inspect
      "#<Emitter count=#{count} rate=#{rate} at #{transform.world_position}>"
    end
  end
end
