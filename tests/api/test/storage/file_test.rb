test "File writes to the data root and reads it back" do
  refute File.exist?("notes/Zoë v1..2.txt")
  assert_same File, File.write_text("notes\\Zoë v1..2.txt", "一\r\n二")
  assert File.exist?("notes/Zoë v1..2.txt", root: :data)
  assert_equal "一\r\n二", File.read_text("notes/Zoë v1..2.txt")
  assert_equal ["Zoë v1..2.txt"], File.list_files("notes")
  assert_equal [true, false], Array.new(2) { File.delete("notes/Zoë v1..2.txt") }
  assert_equal [], File.list_files
end

test "File keeps bytes exactly, and drops a byte order mark from text" do
  bytes = "\xEF\xBB\xBFa\0\xFF"
  File.write_bytes("raw", bytes)
  assert_equal bytes.bytes, File.read_bytes("raw").bytes
  assert_equal [97, 0, 255], File.read_text("raw").bytes
  File.write_bytes("wide", "\xFF\xFEa\0")
  assert_refused("wide", "UTF-16") { File.read_text("wide") }
end

test "File reads the assets and never changes them" do
  assert_includes File.list_files("tones", root: :assets), "a440.ogg"
  assert_equal "RIFF".bytes, File.read_bytes("beep.wav", root: :assets).bytes.first(4)
  assert_refused("read-only") { File.write_text("new.txt", "x", root: :assets) }
  assert_refused("read-only") { File.delete("beep.wav", root: :assets) }
end

test "File names what is wrong with a call" do
  assert_raises(IOError) { File.read_text("none.txt") }
  assert_refused("..") { File.exist?("../a") }
  assert_refused(":assets") { File.read_text("a", root: :asset) }
  assert_refused("pretty") { File.read_text("a", pretty: true) }
  assert_refused("String") { File.write_text("a", 5) }
  refute File.exist?("a")
end

test "File.write_json takes a bare Hash, and indents on request" do
  File.write_json("a.json", level: 3)
  assert_equal '{"level":3}', File.read_text("a.json")
  File.write_json("a.json", { level: 3 }, pretty: true)
  assert_equal "{\n  \"level\": 3\n}\n", File.read_text("a.json")
  assert_equal({ level: 3 }, File.read_json("a.json", symbolize_names: true))
end

test "File.write_json leaves the old save when the data cannot be written" do
  File.write_json("a.json", [1])
  assert_refused("NaN") { File.write_json("a.json", [Float::NAN]) }
  assert_equal [1], File.read_json("a.json")
end

test "File.read_json gives the name and position of damage, and leaves the file" do
  File.write_text("save.json", "{\r\n  \"é\": oops}")
  error = assert_raises(JSON::ParserError) { File.read_json("save.json") }
  assert_includes error.message, '"save.json" is not valid JSON at line 2, column 8'
  assert error.is_a?(IOError)
  assert_equal "{\r\n  \"é\": oops}", File.read_text("save.json")
end

test "exists? tells the roots apart" do
  assert_equal [true, false], %i[assets data].map { |root| File.public_send(:exists?, "red.png", root: root) }
end

test "a watch is a running thing, and checks its arguments" do
  watch = File.watch("./maps", root: :assets) { flunk "nothing is watched in a test" }.persist
  step
  assert_predicate watch, :active?
  watch.cancel
  refute_predicate watch, :active?
  assert_refused("assets") { File.watch("a", root: :asets) { nil } }
  assert_refused("..") { File.watch("../a") { nil } }
  assert_refused("block") { Level.load("maps/room.tmx").on_reload }
end
