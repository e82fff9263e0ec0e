# COUNT labels, each of which changes in every frame, in the engine's own font.
def setup
  @spots = Array.new(COUNT) { [(random * 700).floor, (random * 580).floor] }
  @letters = 0
end

def step(_dt); end

def render
  @spots.each_with_index do |(x, y), i|
    label = "Score #{i + @frame}"
    @letters += label.size
    Graphics.draw_text(label, x, y, 16, :white)
  end
end

def checksum
  @letters
end
