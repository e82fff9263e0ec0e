# The island with everything on it, and the camera that looks at it.
class Battle
  attr_reader :camera, :player, :score

  def initialize
    @things = []
    @score = 0
    @sky = Sky.new
    @island = Island.new(self)
    @player = Player.new(self, [0, 0])
    Camera2D.current = @camera = Camera2D.new(view_height: 13)
  end

  def add(thing)
    @things << thing
  end

  # Areas, bodies, tweens and timers go with the thing that owns them.
  def remove(thing)
    @things.delete(thing)
    GMR.destroy(thing)
  end

  def enemies
    @things.grep(Enemy)
  end

  def award(points, position)
    @score += points
    Popup.new(self, position, "+#{points}")
  end

  def update(dt)
    @sky.update(dt)
    @things.dup.each { |thing| thing.update(dt) unless thing.gone? }
  end

  def draw
    camera.view_height = 13 * Window.ui_height / Window.ui_short_side
    Graphics.clear(Sky::COLOR)
    camera.use do
      @sky.draw
      @island.draw
      @things.each(&:draw)
    end
  end
end
