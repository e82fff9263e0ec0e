def town(name = "square.tmx")
  Level.load("maps/town/#{name}")
end

def cells_of(layer)
  Array.new(layer.height) { |y| Array.new(layer.width) { |x| layer.get(x, y) } }
end

test "classes take their defaults and types from the project, in XML and in JSON" do
  [town, town("field_0_2.tmj")].each do |level|
    bat, orc = level.objects(:Enemy)
    assert_equal({ health: 3, link: { glow: [0, 0, 255, 255], sound: "maps/town/ring.wav", speed: 2.0, target: nil } },
                 bat.properties)
    assert_equal({ health: 9, link: { glow: [255, 0, 0, 255], sound: "maps/click.wav", speed: 2.0, target: bat } },
                 orc.properties)
    assert orc[:link][:speed].is_a?(Float)
  end
  assert_equal ["Village", { music: "calm" }], [town.type, town.properties]
end

test "tiles inherit from their tileset, and zstd is read" do
  level = town("field_0_2.tmj")
  tileset = level.tilesets.first
  assert_equal ["ground", "Outdoor", 0, { sound: "grass" }, %w[Grass Sand]],
               [tileset.name, tileset.type, tileset.first, tileset.properties, tileset.terrains]
  assert_equal(%w[grass mud], [2, 3].map { |x| level.layer("Ground").tile_property(x, 3, :sound) })
end

test "groups keep their names, classes and properties, and a solid one is solid" do
  level = town
  house, attic = level.groups
  assert_equal ["House", "Building", { solid: true, floor: 2 }], [house.name, house.type, house.properties]
  assert_equal [level, house, [attic], house], [house.level, attic.group, house.groups, level.group(:House)]
  assert_equal [%w[Bricks Rug], attic], [house.layers.map(&:name), level.layer("Rug").group]
  assert_equal [house, 2], [level.layer("House"), level.layer("Bricks").properties[:floor]]
  assert level.layer("Bricks").solid?(0, 0) && !level.layer("Rug").solid?(1, 0) && level.layer("Things").y_sort?
  assert_equal 1, level.solidify("Attic").size
  assert_refused("House") { level.group("Hose") }
end

test "a group shows and hides its layers, which blend as in the editor" do
  level = town
  house, attic = level.groups
  on_draw { level.draw }
  step
  assert_pixel [255, 255, 0], 5, 5
  level.layer("Bricks").blend = :multiply
  step
  assert_pixel :black, 5, 5
  assert_equal :multiply, level.layer("Bricks").blend
  assert_refused("multiply") { level.layer("Bricks").blend = :multipy }
  house.visible = false
  step
  assert_pixel :red, 5, 5
  house.visible = true
  assert_equal [true, false, false], [house.visible?, attic.visible?, level.layer("Rug").visible?]
  attic.visible = true
  on_draw { attic.draw }
  step
  assert_pixel :blue, 30, 5
end

test "a world places its listed maps and those that match its patterns" do
  levels = Level.load_all("maps/town/town.world")
  assert_equal %w[square square#2 field_0_2], Level.names("maps/town/town.world")
  assert_equal([[0, 0], [4, 0], [0, 4]], levels.map { |it| it.transform.position.to_a })
  assert_equal [%w[square#2], %w[field_0_2], 0],
               [levels[0].neighbors(:east), levels[0].neighbors(:south), levels[0].depth]
  assert_equal Vec2.new(4, 0), Level.load("maps/town/town.world", "square#2").world_position
end

test "paint fills a cell with a terrain and joins its neighbours" do
  ground = town.layer("Ground")
  ground.paint(1, 1, :Sand)
  assert_equal [[2, 6, 4, 0], [3, 15, 12, 0], [1, 9, 8, 0], [0, 0, 0, 0]], cells_of(ground)
  ground.paint(Vec2.new(2, 1), "Sand", set: :Land).paint(1, 1, :Grass).paint(-1, 0, :Sand)
  assert_equal [[0, 0, 2, 4], [0, 0, 3, 12], [0, 0, 1, 8], [0, 0, 0, 0]], cells_of(ground)
  assert_equal(-1, ground.paint(0, 3, nil).get(0, 3))
  assert_refused("Sand") { ground.paint(0, 0, :Snad) }
end

{ isometric: [[3, 1.5], 4, 5], staggered: [[4, 1], 4, 3],
  hexagonal: [[1.25, 1.5], 6, 4] }.each do |kind, (middle, sides, steps)|
  test "a map that is #{kind} picks, collides and finds paths by the shape of its cells" do
    level = town("#{kind}.tmx")
    walls = level.layer("Walls")
    center = walls.cell_center(1, 1)
    assert_equal [kind, middle, sides], [walls.orientation, center.to_a, walls.neighbors(1, 1).size]
    level.solidify
    points = walls.cell_points(1, 1)
    points.zip(points.rotate) do |a, b|
      side = (a + b) / 2
      assert_equal [1, 1], walls.cell_at(center.lerp(side, 0.95))
      assert walls.neighbors(1, 1).include?(walls.cell_at(center + ((side - center) * 1.05)))
      assert_near side, Area.raycast(center + ((side - center) * 3), center).point
    end
    assert_equal nil, Area.raycast(walls.cell_rect(1, 1).position - Vec2.new(1, 1), walls.cell_rect(1, 1).position)
    from, to = kind == :staggered ? [[0, 0], [0, 2]] : [[0, 0], [2, 2]]
    assert_equal [steps, steps - 1], [walls.path(from, to).size, walls.flow_field(to, diagonal: false).distance(*from)]
    assert_refused("orthogonal") { Collision.tilemap_resolve(walls, 0, 0, 1, 1, 0, 0) }
  end
end

test "an object of an isometric map lies on its grid" do
  level = town("isometric.tmx")
  plot = level.object("plot")
  assert_equal level.layer("Walls").cell_points(1, 0), plot.points
  assert_equal [:rect, Polygon], [plot.kind, plot.shape.class]
  assert_equal Rect.new(0, 0, 6, 3), level.bounds
end
