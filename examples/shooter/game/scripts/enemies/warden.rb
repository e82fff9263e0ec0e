# The boss. It has a new pattern for each stretch of its armor.
class Warden < Enemy
  def initialize(battle)
    super(battle, :warden, y: CENTER.y, radius: 78, armor: 900)
  end

  def perform
    glide :x, to: 770, duration: 2, ease: :out_cubic
    wait 2
    phase(down_to: 0.75) { |beat| rings(beat) }
    phase(down_to: 0.45) { |beat| petals(beat) }
    phase(down_to: 0) { |beat| galaxy(beat) }
  end

  private

  # Yields twenty beats a second, and sways meanwhile.
  def phase(down_to:)
    (0..).each do |beat|
      break if health <= down_to

      glide :y, to: CENTER.y + (beat % 160 == 0 ? -40 : 40), duration: 4 if beat % 80 == 0
      yield beat
      wait 0.05
    end
    @battle.fireworks.explode(position, 3)
    @battle.shock_wave(position)
    wait 1
  end

  def rings(beat)
    fire :violet, speed: 110, angle: beat * 1.3, count: 56 if beat % 9 == 0
    fire :pink, speed: 240, angle: towards_ship, count: 5, gap: 9 if beat % 40 < 4
  end

  def petals(beat)
    swing = Math.sin(beat / 14.0) * 34
    fire :pink, speed: 105, angle: swing, count: 11 if beat % 16 < 11
    fire :amber, speed: 105, angle: -swing, count: 11 if beat % 16 < 11
  end

  def galaxy(beat)
    fire :violet, speed: 70, angle: beat * 2.1, count: 14 if beat % 24 < 18
    fire :pink, speed: 90, angle: beat * -1.7, count: 14 if beat % 20 < 14
    fire :amber, speed: 125, angle: beat, count: 60 if beat % 30 == 0
  end

  def explode
    super
    12.times { |i| @battle.fireworks.explode(position + Vec2.new(i * 12, 0).rotated(i * 137)) }
    @battle.shock_wave(position)
  end
end
