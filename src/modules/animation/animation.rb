module GMR
  class Sprite
    def play_animation(**options)
      SpriteAnimation.new(self, **options).play
    end
  end

  class SpriteAnimation
    def inspect
      condition = complete? ? "complete" : "stopped"
      condition = "playing" if playing?
      "#<SpriteAnimation frame #{frame} at #{fps.round(2)} fps, #{condition}>"
    end
  end

  class Animator
    def inspect
      "#<Animator #{names.inspect}, #{playing? ? "playing #{current.inspect}" : 'stopped'}>"
    end
  end

  [SpriteAnimation, Animator].each { |kind| kind.extend(Internal::Counted) }

  # Ease.out_quad is :out_quad, and so on.
  Ease.list.each { |name| Ease.define_singleton_method(name) { name } }

  class Tween
    def inspect
      condition = %w[paused active complete].find { |word| __send__("#{word}?") } || "cancelled"
      "#<Tween of #{__object.class}##{__property} at #{(progress * 100).floor}%, #{condition}>"
    end
  end

  class Timer
    def inspect
      active? ? "#<Timer due in #{remaining.round(3)} s>" : "#<Timer ended>"
    end
  end
end
