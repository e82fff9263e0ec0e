module Playing
  def siege
    SceneManager.current
  end

  # Drags a finger so that the stone comes down on a point after some seconds.
  def throw_at(point, seconds: 1.4, frames: 202)
    velocity = ((point - siege.catapult.muzzle) / seconds) - (Physics.gravity * ((seconds + Time.fixed_step) / 2))
    start = Vec2.new(Window.ui_width * 0.7, Window.ui_height * 0.4)
    finger_down start
    step 2
    finger_move start - (velocity / Catapult.velocity_for(Vec2.new(1, 0)).x)
    step 2
    finger_up
    step frames
  end

  def tap_on(text)
    finger_tap text
    step 42
  end
end
TestCase.include(Playing)

# No test looks at the picture, and plain edges are quicker to draw.
setup { Graphics.antialias = false }
