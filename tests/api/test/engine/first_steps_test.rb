test "one music track at a time, with no sound card" do
  calm = Audio::Music.load("calm.wav")
  boss = Audio::Music.load("boss.wav")
  calm.play
  boss.play
  assert_values [false, true, 2], [calm.playing?, boss.playing?, boss.length]
end

test "paths that leave their root are refused" do
  assert_refused { File.write_text("../out.txt", "x", root: :data) }
  assert_refused { File.write_text("a/../../out.txt", "x", root: :data) }
  assert_refused { File.read_text("/game/assets/red.png", root: :assets) }
  assert_refused { Texture.load("../assets/red.png") }
end

test "a wrong name is refused with the nearest right one" do
  assert_refused("rotaton", "rotation") { Transform2D.new(rotaton: 45) }
  assert_refused("spcae", "space") { Input.key_down?(:spcae) }
  assert_refused("dark_gary", "dark_gray") { sprite(:red).color = :dark_gary }
  assert_refused("rde.png", "red.png") { Texture.load("rde.png") }
end

test "a path in the wrong letter case fails the same on every platform" do
  assert_refused("red.png") { Texture.load("Red.PNG") }
end

test "a value that is no finite number is refused and the old one stays" do
  t = Transform2D.new(x: 1)
  assert_refused { t.x = Float::NAN }
  assert_refused { t.x = nil }
  assert_refused { t.x = "2" }
  assert_values [1], [t.x]
end

test "data that cannot be written leaves the old save whole" do
  File.write_json("save.json", { level: 1 })
  loop_of_arrays = []
  loop_of_arrays << loop_of_arrays
  assert_refused { File.write_json("save.json", { level: loop_of_arrays }) }
  assert_values [1], [File.read_json("save.json")["level"]]
end

test "a chain 100,000 deep works" do
  root = leaf = Transform2D.new
  100_000.times do
    child = Transform2D.new(x: 1)
    child.parent = leaf
    leaf = child
  end
  root.x = 5
  assert_values [[100_005, 0]], [leaf.world_position]
  root = leaf = nil # rubocop:disable Lint/UselessAssignment -- lets the collector have them
  GC.start
end

test "a map past the limit is refused at once" do
  assert_refused("limit") { Tilemap.new(Texture.load("sheet.png"), 24, 24, 1_000_000, 1_000_000) }
end
