# Space going by: endless layers, each at its own speed, and a planet.
class Backdrop
  Layer = Struct.new(:texture, :speed, :transform)

  def initialize
    @layers = [layer(:nebula, speed: 8, scale: 3), layer(:stars, speed: 18, scale: 0.8),
               layer(:stars, speed: 45, scale: 1.4)]
    @planet = Assets.sprite(:planet, Transform2D.new(x: 330, y: 600))
    @dust = Emitter.new(Transform2D.new(x: FIELD.w + 40),
                        rate: 14, life: 2, area: [0, 0, 0, FIELD.h], angle: 180, speed: 550..1000,
                        texture: Assets.image(:spark), size: 14..36, color: PALE, alpha: 0.1..0.3)
  end

  def update(dt)
    @layers.each { |layer| layer.transform.x -= layer.speed * dt }
    @planet.transform.x -= 2 * dt
  end

  def draw
    @layers.each { |layer| layer.texture.draw_endless(layer.transform) }
    @planet.draw
    @dust.draw
  end

  private

  def layer(name, speed:, scale:)
    Layer.new(Assets.image(name), speed, Transform2D.new(scale_x: scale, scale_y: scale))
  end
end
