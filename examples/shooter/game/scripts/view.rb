# Shows the whole field on a screen of any shape. On an upright one it is turned, and the ship flies upwards.
class View
  attr_reader :camera

  def initialize
    @camera = Camera.new(target: CENTER)
  end

  def show(&block)
    tall = Window.height.fdiv(Window.width)
    across, down = tall > 1 ? [FIELD.h, FIELD.w] : [FIELD.w, FIELD.h]
    camera.rotation = tall > 1 ? -90 : 0
    camera.view_height = [down, across * tall].max
    camera.use(&block)
  end

  # The way that the player steers, in the field's terms.
  def heading
    Input.vector(:left, :right, :up, :down).rotated(-camera.rotation)
  end

  # Where a point of the field is on the screen, from 0 to 1 each way.
  def share_of(point)
    x, y = camera.world_to_screen(point).to_a
    Vec2.new(x / Window.ui_width, y / Window.ui_height)
  end
end
