test "a float literal is the nearest double" do
  assert_equal 3, (0.3 * 10).ceil
  assert_equal ["3fd3333333333333"], [0.3].pack("G").unpack("H*")
  assert_equal 1, [5e-324].pack("G").unpack1("Q>")
end

test "a float with hundreds of digits is rounded by all of them" do
  halfway = "9007199254740993."
  assert_equal 9_007_199_254_740_992, "#{halfway}#{'0' * 900}".to_f.to_i
  assert_equal 9_007_199_254_740_994, "#{halfway}#{'0' * 900}1".to_f.to_i
end

test "every float reads back from its text" do
  random = Random.new(1)
  floats = Array.new(500) { random.bytes(8).unpack1("E") }.select(&:finite?)
  assert_equal(floats, floats.map { |float| Float(float.to_s) })
end

test "ceil to digits leaves alone a number that has no more" do
  assert_equal [1.1, 0.07, -0.29], [1.1.ceil(2), 0.07.ceil(2), -0.29.ceil(2)]
end

test "an integer that is too large to work with is refused at once" do
  [-> { 2**(10**9) }, -> { 7**(2**64) }, -> { 1 << (2**64) }, -> { ("9" * 1_000_000).to_i },
   -> { 40.times.inject(3) { |number, _| number * number } }].each do |grow|
    assert_includes assert_raises(RangeError, &grow).message, "limit of 524288 bits"
  end
end

test "the engine takes a big integer for a Float, or says that it is too large" do
  assert_equal 2.0**70, Vec2.new(2**70, 0).x
  assert_includes assert_raises(RangeError) { Vec2.new(10**400, 0) }.message, "too large"
  assert_raises(RangeError) { Mathf.random_int(0, 2**70) }
end

test "big integers are saved and read back exactly" do
  numbers = [2**63, (2**64) - 1, -(2**63) - 1, 10**400]
  assert JSON.parse(JSON.stringify(numbers)).eql?(numbers)
  assert_equal({ (2**64).to_s => 1 }, JSON.parse(JSON.stringify({ 2**64 => 1 })))
  Storage.set(:gold, numbers)
  assert Storage.get(:gold).eql?(numbers)
  assert_refused("limit") { JSON.parse("1" * 20_000) }
  assert_refused("limit") { JSON.stringify(10**20_000) }
  assert_refused("not valid JSON") { JSON.parse("[1e999]") }
end

test "large integers compare exactly" do
  assert_equal 1, ((2**62) + 1) <=> 2**62
end

test "a range with a large float end lists what it holds" do
  assert_equal 3, ((2**52)..((2.0**52) + 2)).to_a.size
end

test "a seed gives the same numbers on every platform" do
  srand 42
  assert_equal [0.3745401188473625, 92, 3], [rand, rand(100), rand(1..6)]
  refute_equal Random.new(1).rand, Random.new(1 + (2**32)).rand
end

test "Random.new follows the game's seed, so that replays are exact" do
  draws = Array.new(2) do
    srand 5
    Random.new.rand
  end
  assert_equal(*draws)
end

test "every order and every sample is as likely as any other" do
  srand 1
  [-> { [1, 2, 3].shuffle }, -> { [1, 2, 3].sample(2) }].each do |draw|
    counts = Array.new(3000) { draw.call }.tally.values
    assert_equal 6, counts.size
    counts.each { |count| assert_in_delta 500, count, 70 }
  end
end

test "rand refuses what has no ends" do
  assert_refused("finite") { rand(1..) }
  assert_refused("finite") { rand(0.0..Float::INFINITY) }
  assert_raises(TypeError) { Random.allocate.rand }
  assert_raises(TypeError) { [1].shuffle(random: 5) }
end

test "a Float's bit operations refuse one that is just past 64 bits" do
  assert_equal(-(2**63), -(2.0**63) | 0)
  assert_raises(TypeError) { (2.0**63) | 0 }
end
