# One castle, and the stones to bring it down with.
class Siege < Scene
  # What must be in view, whatever the shape of the screen.
  STAGE = Rect.new(-13, -11, 26, 15)
  STONES = 6
  # Seconds from the last stone, or the last imp, to the verdict.
  PATIENCE = { lost: 6, won: 1.2 }.freeze

  attr_reader :number, :castle, :catapult, :verdict

  def initialize(number = 0)
    super()
    @number = number
  end

  def init
    @camera = Camera2D.current = Camera2D.new
    @landscape = Landscape.new
    @castle = Castle.new(Castle::PLANS[number])
    @catapult = Catapult.new(Vec2.new(-10, 0), STONES)
    @waited = 0
    Input.on(:pause) { open_menu }
  end

  def update(dt)
    castle.update
    return if verdict

    catapult.update(dt) unless castle.imps.empty?
    judge(dt)
  end

  def draw
    fit_screen
    @camera.use do
      @landscape.draw(@camera.visible_bounds)
      catapult.draw
      castle.draw
    end
    UI.draw { |ui| verdict ? declare_verdict(ui) : declare_score(ui) }
  end

  def open_menu
    return if verdict

    catapult.let_go
    SceneManager.push(Pause.new(number))
  end
  alias on_focus_lost open_menu

  private

  def fit_screen
    tall = Window.height.fdiv(Window.width)
    @camera.view_height = [STAGE.h, STAGE.w * tall].max
    @camera.target = STAGE.center - Vec2.new(0, (@camera.view_height - STAGE.h) * 0.15)
  end

  def judge(dt)
    outlook = castle.imps.empty? ? :won : (:lost if catapult.stones_left == 0)
    @waited = outlook && outlook == @outlook ? @waited + dt : 0
    @outlook = outlook
    return unless outlook && @waited > PATIENCE[outlook]

    @verdict = outlook
    play_sound(:win) if outlook == :won
    Timer.after(1) { @ready = true } # so that a last throw does not press the button
  end

  def declare_score(ui)
    ui.column(anchor: :top_left, margin: 12) do
      ui.label "Castle #{number + 1} of #{Castle::PLANS.size}", size: 22
      ui.label "Stones: #{catapult.stones_left}    Imps: #{castle.imps.size}"
    end
    ui.button("||", anchor: :top_right, margin: 12, width: 42, focusable: false) { open_menu }
    return unless number == 0 && catapult.stones_left == STONES

    ui.label "Pull back anywhere, and let go", anchor: :bottom, margin: 14
  end

  def declare_verdict(ui)
    following = verdict == :won ? (number + 1) % Castle::PLANS.size : number
    title, button = if verdict == :lost then ["Out of stones", "Try again"]
                    elsif following == 0 then ["The valley is free!", "Play again"]
                    else
                      ["The castle has fallen", "Next castle"]
                    end
    ui.panel(anchor: :center, padding: 20, gap: 14) do
      ui.label title, size: 26, align: :center
      ui.button(button, disabled: !@ready, autofocus: true) do
        SceneManager.load(Siege.new(following), transition: :fade)
      end
    end
  end
end
