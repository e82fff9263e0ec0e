module GMR
  class Sound
    def inspect
      "#<Sound #{path ? path.inspect : 'from samples'} volume=#{volume}#{' playing' if playing?}>"
    end
  end

  class Voice
    def inspect
      "#<Voice #{sound.path ? sound.path.inspect : 'from samples'} volume=#{volume}#{' playing' if playing?}>"
    end
  end

  module Audio
    class Bus
      def inspect
        "#<Audio::Bus #{name.inspect} volume=#{volume}#{' muted' if muted?}>"
      end
    end
  end

  class Music
    # `load` raises for a track that it cannot read, so one that has a length is ready.
    def loaded?
      length > 0
    end

    def inspect
      time = format("%<position>.1f/%<length>.1f s", position: position, length: length)
      "#<Music #{path.inspect} #{time}#{' playing' if playing?}>"
    end
  end
end
