class Village < Place
  HEARTH = Vec2.new(22.5, 18.6)
  MOUTH = Vec2.new(22.5, 5.2)
  DOORSTEP = MOUTH + [0, 1.6]
  DUSK = "#6068ac".freeze
  COLD = "#48529a".freeze
  ROADS = [[[22, 5], [22, 9], [23, 12], [22, 18], [22, 23], [20, 27]],
           [[8, 21], [13, 20], [16, 17], [22, 18], [28, 17], [34, 18]]].freeze
  HOUSES = { [16.5, 15.6] => :red_house, [28.5, 15.4] => :blue_house, [8.5, 19.6] => :blue_house,
             [35.5, 16.6] => :red_house }.freeze
  PROPS = {
    maple: [[11.8, 16.4], [32.4, 14.2], [13.6, 25.4], [26.5, 9.5]],
    oak: [[20, 13.4], [11, 23.6], [35, 22.5], [17, 9.4], [25.6, 26.4], [12.5, 11.5]],
    pine: [[25.3, 13], [19.4, 7.4], [30.5, 9.6], [34, 11]],
    bush: [[13.6, 16.6], [25.6, 15.6], [31.8, 16.2], [26.4, 23.4], [17.6, 23.4], [33.6, 20.2], [12.6, 22]],
    barrel: [[19.6, 15.7], [31.2, 15.9]], boulder: [[25, 6.6], [33.4, 21.4]], well: [[16.4, 20.9]],
    fence: (12..16).map { |x| [x + 0.5, 22.2] }, pumpkin: [[14.2, 21.3], [13.3, 21.6], [19.3, 16.5], [26.4, 16.1]]
  }.freeze
  LAMPS = [[19.4, 21.8], [27, 21.4], [13.2, 18.4], [31.6, 19.2], [20.8, 6.8], [24.6, 10.6]].freeze
  PEOPLE = { maren: [20.6, 18.9], pim: [28.4, 19.2], odo: [18.4, 17.4] }.freeze

  attr_reader :people

  def initialize(adventure)
    super(44, 32, floor: 0, chart: "#4f8f4e", ambient: DUSK)
    lay_land
    build
    plant_forest
    @people = PEOPLE.map { |name, position| add(Person.new(name, position)) }
    people.each { |person| Area.new(person.transform, Circle.new(0, 0, 0.35), solid: true) }
    lay_fire
    self.burning = !adventure.done?("theft") || adventure.quests["ember"] == "done"
  end

  # Where the hero goes by standing at this position, if anywhere.
  def exit_at(position)
    [:cave, Cave::DOORSTEP] if position.distance_to(MOUTH) < 0.7
  end

  def burning=(burning)
    @firelight.enabled = burning
    @flames.each { |emitter| burning ? emitter.start : emitter.stop }
    burning ? @crackle.resume : @crackle.pause
    @lighting.ambient = burning ? DUSK : COLD
  end

  private

  def lay_land
    road = Set.new(ROADS.flat_map { |points| @ground.cells_along(points, 1) } + @ground.cells_along([[22, 18]], 3.3))
    lay(:road, "#b59a78") { |x, y| road.include?([x, y]) }
    pond = Set.new(@ground.cells_along([[29, 22], [31, 23]], 2.3))
    lay(:water, "#3579b0", tag: :water) { |x, y| pond.include?([x, y]) }
    @rock = lay(:rock, "#3d3a55", tag: :rock) { |x, y| y < 5 || y > 30 || x < 1 || x > 42 }
    hum(:water, [30, 22.5], 9)
    sparks([0, 0], area: bounds, rate: 26, burst: 70, life: 2..5, speed: 0.1..0.5, size: 0.3,
                   texture: Look.image(:glow), color: "#d8ff80", alpha: [0, 1, 0.3, 1, 0])
  end

  def build
    add(Figure.new(:arch, MOUTH - [0, 0.2]))
    PROPS.each { |image, places| places.each { |place| prop(image, place, image == :well ? [1.5, 0.9] : [1, 0.5]) } }
    HOUSES.each do |(x, y), image|
      prop(image, [x, y], [4.6, 2.6])
      mark(x - 2, y - 3, 5, 3, image == :red_house ? "#c2574a" : "#4a76ad")
      [-1.4, 1.4].each { |side| glow([x + side, y - 1], 3, intensity: 0.7) }
      sparks([x + 1.4, y - 5], z: y + 1, blend: :normal, texture: Look.image(:glow), rate: 4, life: 3, angle: -85..-65,
                               speed: 0.5, size: [0.5, 1.8], color: "#b8b4d8", alpha: [0.45, 0])
    end
    LAMPS.each { |place| glow(prop(:lamp, place, [0.3, 0.3]).position - [0, 1.3], 4.4, intensity: 0.75) }
  end

  # Trees close in wherever the cell is far from the hearth, and off the road to the cave.
  def plant_forest
    (6..31).step(2).to_a.product((1..43).step(2).to_a).each do |y, x|
      next if Math.hypot((x - HEARTH.x) / 17.5, (y - HEARTH.y) / 11) < 1 || (y < 12 && (x - 22).abs < 5)

      prop(%i[pine oak pine pine maple][@random.rand(5)], [x + @random.rand, y + @random.rand])
      mark(x - 1, y - 1, 2, 2, "#24584a")
    end
  end

  def lay_fire
    prop(:hearth, HEARTH + [0, 0.05], [2.1, 1.1])
    heart = HEARTH - [0, 0.55]
    @firelight = glow(heart, 8.5, intensity: 1.05)
    Tween.to(@firelight, :radius, 8.9, duration: 0.17, repeat: true, yoyo: true)
    @crackle = hum(:fire, heart, 12)
    flame = sparks(heart, z: HEARTH.y + 0.1, blend: :normal, rate: 130, life: 0.4..1, angle: -100..-80,
                          area: Rect.new(-0.4, -0.1, 0.8, 0.2), speed: 0.5..1.4, gravity: [0, -2],
                          size: [0.2..0.36, 0.06], color: ["#ffe08a", "#ffae35", "#f0742c", "#b8352f"])
    cinders = sparks(heart, rate: 9, life: 1..2.4, angle: -125..-55, speed: 1..2, size: 0.08, color: FIRELIGHT,
                            alpha: [1, 1, 0])
    @flames = [flame, cinders]
  end
end
