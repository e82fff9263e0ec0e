def room
  Level.load("maps/room.tmx")
end

test "a level has its layers, bounds and properties" do
  level = room
  assert_equal %w[Ground Front], level.layers.map(&:name)
  assert_equal [%w[Sky], %w[Things]],
               [level.image_layers.map(&:name), level.object_layers.map(&:name)]
  assert level.layer(:Ground).is_a?(Tilemap)
  assert_equal [true, false], [level.layer?("Sky"), level.layer?("Sea")]
  assert_refused("Ground") { level.layer("Grond") }
  assert_equal ["room", [16, 32, 48, 255]], [level.name, level.background]
  assert_equal({ music: "calm.wav" }, level.properties)
  assert_equal [8, 4, Rect.new(0, 0, 8, 4)], [level.width, level.height, level.bounds]
  level.transform.rotation = 90
  assert_near Rect.new(-4, 0, 4, 8), level.bounds
end

test "a level's tiles have their properties and classes" do
  ground = room.layer("Ground")
  assert_equal [0, 1, -1], [ground.get(0, 3), ground.get(5, 2), ground.get(0, 0)]
  assert ground.solid?(0, 3) && ground.solid?(4, 2) && ground.platform?(3, 1) && ground.water?(6, 2)
  assert_equal "Water", ground.tile_property(6, 2, :type)
end

test "a level's objects have typed properties" do
  level = room
  start = level.object("start")
  assert_equal [:point, 1, 1.5, 2.0], [start.kind, start.id, start.x, start.y]
  assert_equal({ lives: 3, speed: 2.0, tint: [255, 0, 0, 128], goal: level.object("door"),
                 motto: "Zoë\nwins", stats: { armed: true } }, start.properties)
  assert start["speed"].is_a?(Float)
  assert_refused("start") { level.object("stat") }
end

test "objects inherit from their tiles and templates" do
  small, big = room.objects(:Coin)
  assert_equal [3, { value: 1 }, 1], [small.tile, small.properties, small.width]
  assert_equal ["big coin", 3, { value: 9, shiny: true }], [big.name, big.tile, big.properties]
  assert_equal Rect.new(0, -0.5, 0.5, 0.5), big.shape
  assert_equal Vec2.new(4.25, 0.75), big.center
end

test "objects give their points in the level and their shapes from their transforms" do
  level = room
  door = level.object("door")
  assert_equal Rect.new(0, 0, 2, 0.5), door.shape
  assert_near Rect.new(7.5, 1, 0.5, 2), door.bounds
  assert_equal [[1, 1], [3, 1], [3, 2]], level.object("patrol").points.map(&:to_a)
  level.transform.x = 10
  assert_equal Vec2.new(18, 1), door.transform.world_position
  Graphics.pixels_per_unit = 1
  assert_equal 36, level.object("start").x
end

test "a level draws every kind of layer" do
  level = room
  on_draw { level.draw }
  step
  assert_pixel :red, 0, 72
  assert_pixel :yellow, 48, 0
  assert_pixel :yellow, 107, 12
  assert_pixel :black, 108, 12
  assert_pixel :blue, 191, 0
  assert_pixel [128, 0, 0], 24, 0
  assert_pixel :black, 23, 0
end

test "layers and tile objects can be hidden and moved" do
  level = room
  small, big = level.objects("Coin")
  small.visible = false
  big.transform.y += 1
  level.layer("Ground").visible = false
  level.transform.x = 100
  on_draw { level.draw }
  step
  [[148, 0], [196, 12], [100, 72]].each { |x, y| assert_pixel :black, x, y }
  assert_pixel :yellow, 196, 36
end

test "tiles animate with game time" do
  level = room
  on_draw { level.layer("Ground").draw }
  step
  assert_pixel :cyan, 150, 50
  step(4)
  assert_pixel :magenta, 150, 50
  step(5)
  assert_pixel :cyan, 150, 50
end

test "a layer's parallax works on each axis" do
  level = room
  camera = Camera2D.new(target: [4, 2], view_height: 25)
  on_draw { camera.use { level.layer("Sky").draw } }
  step
  # The image is at 7 units, and lags by half of the camera's 4.
  assert_pixel :red, 400 + (5 * 24), 300 - 48
  assert_pixel :black, 399 + (5 * 24), 300 - 48
  assert_pixel :black, 400 + (5 * 24), 299 - 48
end

test "a layer of any kind is drawn with a tint" do
  level = room
  draw_frame { %w[Ground Sky].each { |name| level.layer(name).draw(:gray) } }
  assert_pixel [128, 0, 0], 0, 72
  assert_pixel [0, 0, 128], 191, 0
end

test "layers and objects tell what the editor gave them" do
  level = Level.load("maps/room.tmx")
  front = level.layer("Front")
  assert_equal ["maps/room.tmx", "", {}], [level.path, front.type, front.properties]
  assert_values [[255, 0, 0, 255], 0.5], [front.color, front.alpha]
  assert_same Texture.load("halves.png"), level.layer("Sky").texture
  assert_settable level.layer("Sky"), layer: 3
  door = level.object("door")
  assert_equal [level.layer("Things"), nil, 0.5, true], [door.layer, door.text, door.height, door.visible?]
end
