module Pilot
  # A battle in a tiny window, which is quick to draw.
  def start_battle
    Window.set_size(96, 54).set_virtual_resolution(96, 54)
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

test "a pilot who aims and has shields to spare beats the Warden" do
  battle = start_battle
  battle.ship.shields = 60
  most_bullets = 0
  hold :space
  play_until do
    chase(battle)
    most_bullets = [most_bullets, battle.bullets.count].max
    ended?
  end
  assert_equal "The way is clear", SceneManager.current.verdict
  assert most_bullets > 2000, "only #{most_bullets} bullets flew at once"
  assert_equal battle.score, Storage[:best]
end

test "a pilot who does nothing is lost, and can fly again" do
  start_battle
  play_until { ended? }
  assert_equal "Lost in the dark", SceneManager.current.verdict
  press :enter
  step
  assert_equal 4, SceneManager.current.ship.shields
end

test "a nova clears the bullets around the ship" do
  battle = start_battle
  battle.bullets.fire(:pink, from: CENTER, speed: 10, count: 50)
  press :x
  step
  assert_equal [0, 2], [battle.bullets.count, battle.ship.novas]
end
