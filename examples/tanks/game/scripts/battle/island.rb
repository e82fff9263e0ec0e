# The ground, the edge that keeps tanks on it, and what stands there at the start.
class Island
  def initialize(battle)
    x, y = Layout::IMAGE
    @ground = Sprite.new(Assets.texture(:island), Transform2D.new(x: x, y: y))
    Layout::RIM.zip(Layout::RIM.rotate) do |from, to|
      Area.new(Transform2D.new, Segment.new(from, to), solid: true)
    end
    Layout::TREES.each { |at| Tree.new(battle, at) }
    Layout::ROCKS.each { |at| Rock.new(battle, at) }
    Layout::CRATES.each { |at| Crate.new(battle, at) }
    Layout::BARRELS.each { |at| Barrel.new(battle, at) }
  end

  def draw
    @ground.draw
  end
end
