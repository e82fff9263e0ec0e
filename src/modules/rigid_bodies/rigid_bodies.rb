module GMR
  class RigidBody
    def inspect
      state = (" destroyed" if destroyed?) || (" sleeping" if sleeping?)
      "#<RigidBody at #{transform.world_position.inspect} velocity=#{velocity.inspect}#{state}>"
    end
  end

  class Joint
    def inspect
      state = (" broken" if broken?) || (" destroyed" if destroyed?)
      "#<Joint #{kind} at #{anchor_a.inspect}#{state}>"
    end
  end
end
