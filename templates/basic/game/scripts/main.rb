# Run `gmr run`, then change something here and save: the game goes on with the new code.

COIN_RADIUS = 12
GOAL = 10

Graphics.antialias = true
Window.ui_short_side = 480 # the same units on any screen, whichever way a phone is held
UI.theme = { size: 26, control_height: 56 }

input do |i|
  i.left %i[left a], gamepad: :left_stick_left
  i.right %i[right d], gamepad: :left_stick_right
  i.up %i[up w], gamepad: :left_stick_up
  i.down %i[down s], gamepad: :left_stick_down
  i.pause :escape, gamepad: :start
end

# This runs at the start and after every save. What it leaves alone lives through a reload.
def init
  start unless @player
  Input.touch_controls(stick: %i[left right up down])
  Input.on(:pause) { @paused = !@paused }
end

def start
  @player = Player.new(Window.ui_width / 2, Window.ui_height / 2)
  @coin = Vec2.new(0.8, 0.5)
  @score = 0
  @paused = false
end

# The coin's place is kept as shares of the screen, so it stays in reach when a phone is turned.
def coin_position
  Vec2.new(@coin.x * Window.ui_width, @coin.y * Window.ui_height)
end

def update(dt)
  return if @paused || @score == GOAL

  @player.update(dt)
  return unless @player.touches?(coin_position, COIN_RADIUS)

  @score += 1
  @coin = Vec2.new(rand(0.1..0.9), rand(0.2..0.6))
end

def draw
  Graphics.clear("#1d2433")
  Graphics.draw_circle(coin_position, COIN_RADIUS, :gold)
  @player.draw
  UI.draw do |ui|
    ui.column(margin: 16) do
      ui.label "Coins: #{@score} of #{GOAL}", size: 32
      ui.label "Use the arrow keys, or touch the screen", size: 22, color: "#a9b8d6"
    end
    if @score == GOAL
      menu(ui, "You win!", "Play again") { start }
    elsif @paused
      menu(ui, "Paused", "Resume") { @paused = false }
    else
      ui.button("||", anchor: :top_right, margin: 16, width: 56, focusable: false) { @paused = true }
    end
  end
end

def menu(ui, heading, choice, &chosen)
  ui.panel(anchor: :center, width: 240) do
    ui.label heading, size: 40, align: :center
    ui.button(choice, autofocus: true, &chosen)
  end
end
