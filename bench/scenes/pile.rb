# COUNT rigid crates drop in rows into a walled pit, and come to rest on each other. Nothing is drawn.
SPACING = 1.2

def setup
  Physics.gravity = [0, 10]
  per_row = Math.sqrt(4 * COUNT).floor
  width = per_row * SPACING
  [[-2, 0, width + 4, 1], [-2, -100, 1, 100], [width + 1, -100, 1, 100]].each do |wall|
    Area.new(Transform2D.new, Rect.new(*wall), solid: true)
  end
  @crates = Array.new(COUNT) do |i|
    row, column = i.divmod(per_row)
    place = Transform2D.new(x: (column * SPACING) + (random * 0.15), y: -0.55 - (row * 1.05))
    RigidBody.new(Area.new(place, Rect.new(-0.5, -0.5, 1, 1)))
  end
end

def step(_dt); end

def render; end

# The mean height.
def checksum
  @crates.sum { |crate| -crate.transform.y } / COUNT
end
