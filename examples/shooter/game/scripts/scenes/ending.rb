class Ending < Scene
  include Lettering

  transparent

  attr_reader :verdict

  def initialize(verdict, score)
    super()
    @verdict = verdict
    @score = score
  end

  def init
    Storage[:best] = @best = [@score, Storage.get(:best)].max
    Input.on(:start) { SceneManager.load(Battle.new) }
  end

  def draw
    panel(250, 170, 460, 200)
    centered(verdict, 200, 40, :white)
    centered("Score #{@score}    Best #{@best}", 264, 20, AMBER)
    centered("Press Enter to fly again", 318, 20, CYAN)
  end
end
