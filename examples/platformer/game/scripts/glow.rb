# A pool of warm light that flickers.
class Glow
  def initialize(parent, offset)
    @sprite = Sprite.new(Texture.load("images/glow.png"), Transform2D.new(parent: parent, z: 1))
    @sprite.center_origin
    @sprite.transform.position = offset
  end

  def position
    @sprite.transform.world_position
  end

  def draw
    @sprite.transform.scale = 1.2 + Math.sin(Time.elapsed * 5) * 0.05
    Graphics.blend(:add) { @sprite.draw }
  end
end
