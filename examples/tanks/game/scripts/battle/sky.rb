# Far islands and drifting clouds. Parallax alone makes them seem far below, or overhead.
class Sky
  COLOR = "#5fb4ee".freeze
  SPAN = 44
  ISLETS = [[-15.5, 0], [-9, 4], [-3, 5.2], [8.6, 4.6], [16, 2], [9, -4], [-7, -4.5]].freeze

  def initialize
    @islets = ISLETS.each_with_index.map do |(x, y), i|
      place = Transform2D.new(x: x, y: y, z: -2, parallax: 0.25)
      place.scale = 0.7
      Assets.sprite(:islets, place, frame: i % 3, frames: 3)
    end
    @clouds = layer(12, parallax: 0.15, z: -3, alpha: 0.3, scale: 0.7) +
              layer(14, parallax: 0.6, z: -1, alpha: 0.95, scale: 0.9) +
              layer(4, parallax: 1.5, z: Thing::HEIGHTS[:sky], alpha: 0.3, scale: 1.3)
  end

  def update(dt)
    @clouds.each do |cloud|
      place = cloud.transform
      place.x = Mathf.wrap(place.x + place.parallax * 0.5 * dt, -SPAN / 2, SPAN / 2)
    end
  end

  def draw
    @islets.each(&:draw)
    @clouds.each(&:draw)
  end

  private

  # The clouds keep north and south of the island, out of the way of the fighting.
  def layer(count, parallax:, z:, alpha:, scale:)
    Array.new(count) do |i|
      y = (3.5 + parallax * 6 + Math.sin(i * 2.4) * 1.8) * (i.even? ? 1 : -1)
      place = Transform2D.new(x: SPAN * (i.fdiv(count) - 0.5), y: y, z: z, parallax: parallax)
      place.scale = scale
      Assets.sprite(:clouds, place, frame: i % 3, frames: 3).tap { |cloud| cloud.alpha = alpha }
    end
  end
end
