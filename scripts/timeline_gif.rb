# Makes docs/images/timeline.gif: a jump falls short, is rewound and looped, and is tuned by a save.
# It needs Xvfb. Usage: timeline_gif.rb [GMR]

require "tmpdir"

ROOT = File.expand_path("..", __dir__)
GMR = ARGV.fetch(0, File.join(ROOT, "build/release/gmr"))
GAME = <<~'RUBY'.freeze
  JUMP = 330
  LEDGES = [Rect.new(0, 190, 250, 170), Rect.new(390, 140, 250, 220)]

  def init
    Window.set_size(640, 360)
    Graphics.antialias = true
    @hero ||= Transform2D.new(x: 70, y: 190)
    @fall ||= 0
  end

  def update(dt)
    @fall = Input.key_pressed?(:space) ? -JUMP : @fall + (1100 * dt)
    step = Vec2.new(Input.key_down?(:right) ? 250 * dt : 0, @fall * dt)
    @hero.x += step.x unless solid?(@hero.x + step.x + 12, @hero.y - 1)
    solid?(@hero.x, @hero.y + step.y) ? @fall = 0 : @hero.y += step.y
  end

  def solid?(x, y) = LEDGES.any? { |it| x > it.x && x < it.x + it.w && y > it.y }

  def draw
    Graphics.clear("#2b3a67")
    Graphics.draw_circle(120, 110, 34, "#f4e9cd")
    [[40, 130], [300, 120], [560, 170]].each { |x, radius| Graphics.draw_circle(x, 290, radius, "#35497f") }
    LEDGES.each do |it|
      Graphics.draw_rect(it.x, it.y, it.w, it.h, "#4a3b52")
      Graphics.draw_rect(it.x, it.y, it.w, 8, "#6fcf97")
    end
    Graphics.draw_circle(540, 118, 9, "#ffc857")
    Graphics.draw_rect(@hero.x - 12, @hero.y - 26, 24, 26, "#ff7a70")
    [-1, 6].each { |x| Graphics.draw_rect(@hero.x + x, @hero.y - 20, 3, 6, "#1b1b2f") }
    Graphics.draw_text("JUMP = #{JUMP}", 16, 12, 26, :white)
  end
RUBY

def drag(step, button, from, to, steps)
  moves = (1..steps).map { |i| "#{step + i} mouse_move #{from + ((to - from) * i / steps)} 290" }
  ["#{step} mouse_move #{from} 290", "#{step} mouse_down #{button}", *moves, "#{step + steps} mouse_up #{button}"]
end

INPUT = ["15 key_down right", "53 key_down space", "60 key_up space", "120 key_up right", "125 key_down f6",
         *drag(150, :left, 615, 190, 50), *drag(225, :right, 190, 600, 30), "256 key_down tab"].join("\n")

# Waits for the loop's path, which is yellow, to reach the foot of the far ledge.
def wait_for_path(screen)
  loop do
    bytes = File.binread(screen)
    header, colours = bytes.unpack("N@76N")
    rows = bytes.byteslice(header + (colours * 12) + (225 * 640 * 4), 640 * 4 * 5)
    return if rows&.include?("\x70\xD6\xFF".b)

    sleep 0.02
  end
end

Dir.mktmpdir do |folder|
  File.write("#{folder}/main.rb", GAME)
  File.write("#{folder}/keys.txt", "#{INPUT}\n")
  IO.popen(["Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-fbdir", folder, "-nolisten", "tcp"]) do |x|
    game = spawn({ "DISPLAY" => ":#{x.gets.strip}" }, GMR, "run", "#{folder}/main.rb", "--input", "#{folder}/keys.txt",
                 "--dt", (1 / 60.0).to_s, "--frames", "520", "--video", File.join(ROOT, "docs/images/timeline.gif"))
    wait_for_path("#{folder}/Xvfb_screen0")
    File.write("#{folder}/main.rb", GAME.sub("JUMP = 330", "JUMP = 470"))
    Process.wait(game)
  ensure
    Process.kill("TERM", x.pid)
  end
end
