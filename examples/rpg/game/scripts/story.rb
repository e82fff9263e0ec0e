# What the villagers say, and the cutscenes. Each public method is played by World#direct.
class Story
  def initialize(world, sequence)
    @world = world
    @adventure = world.adventure
    @place = world.place
    @s = sequence
  end

  def opening
    @s.wait(0.8)
    say :maren, :evening
    moth = @place.add(Figure.new(:moth, Village::HEARTH + [14, -5], frames: 4))
    fly(moth, Village::HEARTH + [0, 0.4], 1.4)
    @adventure.deeds << "theft"
    @place.burning = false
    Light.new(moth.transform, radius: 6, color: Place::FIRELIGHT, intensity: 1.6).then { |ember| escape(moth, ember) }
    say :maren, :stolen
    maren
  end

  def maren
    return say(:maren, :thanks) if quests["ember"] == "done"
    return finale if @adventure.bag.include?("ember")
    return say(:maren, :north) if quests["ember"]
    return say(:maren, :wait) unless say(:maren, :ask, %i[accept refuse]) == :accept

    say :maren, :sword
    quests["ember"] = "open" if @world.receive("sword")
  end

  def pim
    return say(:pim, :fed) if quests["glowcaps"] == "done"

    if @adventure.bag.count("glowcap") == 3
      say :pim, :reward
      @adventure.give("glowcap")
      @world.receive("potion")
      quests["glowcaps"] = "done"
    elsif quests["glowcaps"]
      say :pim, :hungry
    elsif say(:pim, :soup, %i[help refuse]) == :help
      quests["glowcaps"] = "open"
      @world.note(:quest)
    end
  end

  def odo
    return say(:odo, :advice) if @adventure.done?("gift")

    say :odo, :gift
    @adventure.deeds << "gift" if @world.receive("potion")
  end

  def ember
    say :hero, :mine
  end

  private

  def quests
    @adventure.quests
  end

  def say(speaker, line, choices = [])
    @s.call(Dialogue.new(speaker, line, choices, @adventure.name))
  end

  def fly(figure, to, seconds)
    @s.await(Tween.to(figure.transform, :position, to, duration: seconds, ease: :in_out_sine))
  end

  def escape(moth, ember)
    Look.sound(:gust).play
    @world.camera.shake(strength: 0.2, duration: 0.5)
    @world.watch(moth)
    fly(moth, Village::MOUTH, 2)
    @place.remove(moth)
    @s.await(Tween.to(ember, :intensity, 0, duration: 0.5))
    ember.destroy
    @world.watch(@world.hero)
    @s.wait(0.8)
  end

  def finale
    say :maren, :returned
    @adventure.give("ember")
    ember = @place.add(Figure.new(:ember, @world.hero.position))
    fly(ember, Village::HEARTH + [0, 0.1], 1)
    @place.remove(ember)
    @place.burning = true
    quests["ember"] = "done"
    Look.sound(:found).play(pitch: 0.5)
    @s.wait(1.5)
    say :maren, :thanks
    @s.call(Ending.new(@adventure), transition: :fade)
  end
end
