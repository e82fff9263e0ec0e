test "Storage keeps any JSON value, under a Symbol or a String" do
  assert_equal [0, 3, nil], [Storage[:a], Storage.get(:a, 3), Storage.get(:a, nil)]
  [0, false, nil, "Zoë", 0.1, [1, { "b" => 2 }]].each do |value|
    assert_same Storage, Storage.set(:a, value)
    assert_equal [value], [Storage.get("a", :unused)]
    assert Storage.has_key?(:a)
  end
  assert_equal [true, false], Array.new(2) { Storage.delete(:a) }
  Storage[:c] = Storage[:b] = 1
  assert_equal %w[b c], Storage.keys
  assert_equal [], Storage.clear.keys
end

test "Storage gives out copies" do
  Storage[:list] = [1]
  Storage[:list] << 2
  assert_equal [1], Storage[:list]
end

test "Storage counts" do
  assert_equal 1, Storage.increment(:coins)
  assert_equal 6, Storage.increment(:coins, 5)
  assert_equal 3.5, Storage.decrement(:coins, 2.5)
  Storage[:name] = "Zoë"
  assert_refused("name") { Storage.increment(:name) }
  assert_refused("NaN") { Storage.increment(:coins, Float::NAN) }
  assert_equal 3.5, Storage[:coins]
end

test "Storage refuses what it could not save, and keeps the old value" do
  Storage[:a] = 1
  assert_refused("JSON") { Storage[:a] = Object.new }
  assert_refused("UTF-8") { Storage["\xFF"] = 1 }
  Storage[:big] = "x" * (33 << 20)
  assert_refused("limit") { Storage[:a] = "x" * (33 << 20) }
  Storage.delete(:big)
  assert_equal [["a"], 1], [Storage.keys, Storage[:a]]
end

test "Storage is written once the frame ends, or when flushed" do
  Storage[:a] = 1
  refute File.exist?("gmr-storage.json")
  step
  assert_equal({ "version" => 1, "values" => { "a" => 1 } }, File.read_json("gmr-storage.json"))
  Storage.set(:a, 2).flush
  assert_equal 2, File.read_json("gmr-storage.json")["values"]["a"]
end

test "Storage sets a damaged file aside" do
  File.write_text("gmr-storage.damaged-1.json", "earlier")
  File.write_text("gmr-storage.json", '{"version": 1, "val')
  assert_includes capture_output { Storage[:a] = 1 }, "gmr-storage.damaged-2.json"
  step
  assert_equal "earlier", File.read_text("gmr-storage.damaged-1.json")
  assert_equal '{"version": 1, "val', File.read_text("gmr-storage.damaged-2.json")
end

test "Storage leaves a file from a newer gmr alone" do
  File.write_text("gmr-storage.json", '{"version": 2}')
  assert_refused("version 2") { Storage[:a] }
  assert_refused("version 2") { Storage[:a] = 1 }
  step
  assert_equal '{"version": 2}', File.read_text("gmr-storage.json")
end

test "Storage.flush raises when the write fails, and keeps the values for the next try" do
  Storage[:a] = 1
  File.write_text("GMR-storage.json", "in the way")
  assert_raises(IOError) { Storage.flush }
  step
  File.delete("GMR-storage.json")
  Storage.flush
  assert_equal 1, File.read_json("gmr-storage.json")["values"]["a"]
end
