def world(*level)
  Level.load("maps/world.ldtk", *level)
end

test "an LDtk level is chosen by name, id or place" do
  assert_equal %w[Meadow Cave], Level.names("maps/world.ldtk")
  assert_equal %w[Meadow Cave Cave Cave],
               [world, world(:Cave), world("cave-1"), world(1)].map(&:name)
  assert_refused("Cave") { world("Cove") }
  assert_refused("no level 2") { world(2) }
  assert_refused(".ldtk") { Level.load("maps/world/Cave.ldtkl") }
  assert_equal Rect.new(4, 1, 2, 2), Level.load_all("maps/world.ldtk").last.bounds
end

test "an IntGrid layer holds values, which are solid unless their names say otherwise" do
  terrain = world.layer("Terrain")
  assert_equal [-1, 1, 2], [terrain.get(0, 0), terrain.get(0, 2), terrain.get(2, 1)]
  assert_equal({ name: "dirt", color: [128, 64, 0, 255], solid: true },
               terrain.tile_properties(0, 2))
  assert terrain.solid?(0, 2) && terrain.ladder?(2, 1)
  refute terrain.solid?(2, 1)
end

test "LDtk's tile tags and custom data are properties" do
  assert_equal({ hazard: true, tags: ["Hazard"], data: "spikes" },
               world.layer("Decor").tile_properties(3, 2))
end

test "entities have pivots and typed fields" do
  level = world
  player = level.object("Player")
  assert_equal [Vec2.new(1.5, 2), Rect.new(-0.25, -1, 0.5, 1)], [player.position, player.shape]
  assert_equal ["Player", ["actor"]], [player.type, player.tags]
  assert_equal({ speed: 2.0, hair: [255, 128, 0, 255], weapon: "Bow", pet: nil,
                 route: [Vec2.new(1, 2)], doors: [level.object("Door"), "e-far"] },
               player.properties)
  assert_equal [30, "boss.wav"], [level.properties[:par], world("Cave").properties[:music]]
end

test "LDtk's piled, moved and auto tiles are drawn in their order" do
  levels = Level.load_all("maps/world.ldtk")
  levels.last.transform.position = [200, 0]
  on_draw { levels.each(&:draw) }
  step
  assert_pixel [127, 0, 128], 5, 5
  assert_pixel :cyan, 5, 53
  assert_pixel :black, 29, 53
  assert_pixel :yellow, 77, 53
  assert_pixel :red, 205, 30
  assert_pixel :blue, 247, 27
  assert_pixel :white, 229, 28
  assert_pixel :green, 230, 28

  levels.first.layer("Decor").set(0, 0, 1)
  levels.first.layer("Terrain").set(0, 2, -1)
  step
  assert_pixel :green, 5, 5
  assert_pixel :black, 5, 53
end
