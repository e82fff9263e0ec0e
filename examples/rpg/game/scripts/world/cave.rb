require_relative "place"

class Cave < Place
  MOUTH = Vec2.new(20.5, 30.5)
  DOORSTEP = MOUTH - [0, 1.6]
  LAIR = Vec2.new(30.5, 6.5)
  # Each is a column, a row and a radius.
  CHAMBERS = [[20, 24, 4.2], [9, 19, 5], [31, 19, 5], [12, 7, 4.2], [30, 7, 4.8]].freeze
  TUNNELS = [[[20, 30], [20, 24], [14, 23], [9, 19], [8, 12], [12, 7], [21, 9], [30, 7]],
             [[20, 24], [26, 23], [31, 19], [34, 13], [30, 7]]].freeze
  PILLARS = [[9, 18], [30, 19], [19, 22], [27, 5]].freeze
  SLIMES = [[7.5, 16.5], [12.5, 17.5], [29.5, 16.5], [33.5, 20.5], [13.5, 6.5]].freeze
  GLOWCAPS = [[6.5, 20.5], [10.5, 5.5], [33.5, 17.5]].freeze
  CRYSTALS = [[23.4, 22.6], [5.8, 17.8], [12.6, 20.6], [28.3, 21.6], [14.6, 5.2], [32.8, 4.6], [27.4, 9.4]].freeze

  def initialize(adventure)
    super(42, 32, floor: 8, chart: "#8a7c90", ambient: "#34325a")
    dig
    CRYSTALS.each do |place|
      glow(add(Figure.new(:crystal, place)).position, 4.5, "#4a9cff", intensity: 0.9, shadows: true)
    end
    glow(MOUTH, 4, Village::DUSK, intensity: 1.5)
    [[6, 18], [32, 5]].each { |place| hum(:water, place, 14) }
    GLOWCAPS.each_with_index do |place, i|
      add(Pickup.new("glowcap", place, "glowcap #{i}", "#50f0d0")) unless adventure.done?("glowcap #{i}")
    end
    SLIMES.each { |place| add(Enemy.new(:slime, place)) }
    add(Enemy.new(:moth, LAIR)) unless adventure.done?("moth")
    drop_ember(LAIR) if adventure.done?("moth") && !adventure.done?("ember")
  end

  def exit_at(position)
    [:village, Village::DOORSTEP] if position.y > MOUTH.y - 0.4
  end

  def drop_ember(position)
    add(Pickup.new("ember", position, "ember", FIRELIGHT))
  end

  private

  def dig
    open = Set.new(TUNNELS.flat_map { |points| @ground.cells_along(points, 1.5) })
    CHAMBERS.each { |x, y, radius| open.merge(chamber(x, y, radius)) }
    PILLARS.each { |x, y| open.subtract([x, x + 1].product([y, y + 1])) }
    @rock = lay(:rock, "#2a2440", tag: :rock) { |x, y| !open.include?([x, y]) }
  end

  # A round room, whose wall the noise roughens.
  def chamber(column, row, radius)
    @ground.cells_along([[column, row]], radius + 1).select do |x, y|
      Math.hypot(x - column, y - row) <= radius + Mathf.noise(x / 3.1, y / 3.1)
    end
  end
end
