test "JSON numbers come back exactly, and keep their class" do
  numbers = [0.1, 1.0, 1e21, 1.2345678901234568e20, 5e-324, Float::MAX, 1.0 / 3,
             9_007_199_254_740_993, 9_223_372_036_854_775_807, -9_223_372_036_854_775_807 - 1]
  back = JSON.parse(JSON.stringify(numbers))
  assert_equal numbers, back
  assert_equal numbers.map(&:class), back.map(&:class)
  assert_equal "-0.0", JSON.stringify(-0.0)
  assert_equal 2.0**63, JSON.parse("9223372036854775808")
end

test "JSON keeps every letter of a String" do
  text = "#{(0..40).map(&:chr).join}\\ Zoë 🎮"
  assert_equal({ text => text }, JSON.parse(JSON.stringify(text => text)))
  assert_equal "🎮", JSON.parse('"\\ud83c\\udfae"')
end

test "JSON.stringify is compact or indented" do
  data = { a: [1, nil, true, {}], 2 => :b, "c" => [] }
  assert_equal '{"a":[1,null,true,{}],"2":"b","c":[]}', JSON.generate(data)
  assert_equal "[\n  [\n    1\n  ],\n  []\n]", JSON.stringify([[1], []], true)
  assert_equal JSON.pretty_generate(data), JSON.stringify(data, pretty: true)
  assert_equal JSON.generate(data), JSON.stringify(data, pretty: false)
end

test "JSON.stringify writes values, Structs and Sets as plain data" do
  data = [Vec2.new(1, 2), Struct.new(:hp).new(3), Set[4]]
  assert_equal [Vec2.new(1, 2).to_h, { "hp" => 3 }, [4]], JSON.parse(JSON.stringify(data))
end

test "JSON.stringify says what it cannot write, and where" do
  assert_refused("Object", "player.items[1]") { JSON.stringify(player: { items: [1, Object.new] }) }
  assert_refused("Infinity") { JSON.stringify([Float::INFINITY]) }
  assert_refused("UTF-8") { JSON.stringify("\xFF") }
  assert_refused("key") { JSON.stringify([1] => 2) }
  cycle = []
  assert_refused("itself") { JSON.stringify(cycle << { again: cycle }) }
  shared = [1]
  assert_equal "[[1],[1]]", JSON.stringify([shared, shared])
end

test "JSON has a limit of depth" do
  deepest = "#{'[' * 256}#{']' * 256}"
  assert_equal deepest, JSON.stringify(JSON.parse(deepest))
  assert_refused("limit") { JSON.stringify([JSON.parse(deepest)]) }
  assert_refused("limit") { JSON.parse("#{'[' * 100_000}#{']' * 100_000}") }
end

test "JSON has a limit of size" do
  data = "x" * 1_000_000
  50.times { data = [data, data] }
  assert_refused("limit") { JSON.stringify(data) }
  assert_refused("limit") { JSON.parse(" " * ((64 << 20) + 1)) }
end

test "JSON.parse takes a byte order mark and CRLF, and nothing that is not JSON" do
  assert_equal({ "a" => 1 }, JSON.parse("\xEF\xBB\xBF{\r\n\"a\": 1\r\n}\r\n"))
  ["", "[1,]", "{} x", "NaN", "1e999", "\"\xFF\""].each do |text|
    assert_raises(JSON::ParserError) { JSON.parse(text) }
  end
end

test "JSON.stringify survives an object that empties the data around it" do
  data = { list: [] }
  vandal = Class.new { include Serializable }.new
  vandal.define_singleton_method(:serialize) do
    data[:list].clear
    data.clear
    GC.start
    {}
  end
  data[:list].push(vandal, "gone")
  assert_equal '{"list":[{}]}', JSON.stringify(data)
end

test "to_json is JSON.stringify" do
  assert_equal ['{"a":[1,null]}', '"é"', "0.5"], [{ a: [1, nil] }, "é", 0.5].map(&:to_json)
  assert_equal JSON.stringify(Vec2.new(1, 2), true), Vec2.new(1, 2).to_json(true)
  assert_refused("Object", "JSON") { Object.new.to_json }
end

test "two keys with one text are refused" do
  assert_refused("two keys", '"1"') { JSON.stringify({ 1 => 2, "1" => 3 }) }
  assert_equal '{"1":2,"a":3}', JSON.stringify({ 1 => 2, a: 3 })
end
