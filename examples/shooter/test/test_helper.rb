module Pilot
  # A battle in a tiny window, which is quick to draw.
  def start_battle
    Window.set_size(96, 54)
    step # a menu answers once it has been shown
    press :enter
    step
    SceneManager.current
  end

  # Plays in long frames until the block is true.
  def play_until(seconds: 120)
    (seconds * 20).times do
      return if yield

      step dt: 0.05
    end
    flunk "that did not happen in #{seconds} seconds"
  end

  def ended?
    SceneManager.current.is_a?(Ending)
  end

  def chase(battle)
    gap = (battle.enemies.first&.position || CENTER).y - battle.ship.position.y
    release :up, :down
    hold(gap < 0 ? :up : :down) if gap.abs > 16
  end
end

TestCase.include(Pilot)
