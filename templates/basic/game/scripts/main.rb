# Run `gmr run`, then change something here and save: the game goes on with the new code.

COIN_RADIUS = 12

Graphics.antialias = true

input do |i|
  i.left %i[left a], gamepad: :left_stick_left
  i.right %i[right d], gamepad: :left_stick_right
  i.up %i[up w], gamepad: :left_stick_up
  i.down %i[down s], gamepad: :left_stick_down
end

# This runs at the start and after every save. What is set with ||= lives through a reload.
def init
  @player ||= Player.new(400, 300)
  @coin ||= Vec2.new(600, 300)
  @score ||= 0
end

def update(dt)
  @player.update(dt)
  return unless @player.touches?(@coin, COIN_RADIUS)

  @score += 1
  @coin = Vec2.new(rand(40..(Window.width - 40)), rand(80..(Window.height - 40)))
end

def draw
  Graphics.clear("#1d2433")
  Graphics.draw_circle(@coin.x, @coin.y, COIN_RADIUS, :gold)
  @player.draw
  Graphics.draw_text("Score: #{@score}", 20, 16, 32, :white)
  Graphics.draw_text("Arrow keys move", 20, Window.height - 36, 20, :gray)
end
