test "a pattern that would backtrack for ever is stopped" do
  error = assert_raises(Regexp::TimeoutError) { "#{'a' * 60}!".match?(/\A(a|aa)+\1\z/) }
  assert_includes error.message, "limit"
end

test "a pattern nested too deeply is refused" do
  assert_raises(RegexpError) { Regexp.new(("(" * 5000) + (")" * 5000)) }
end

test "text and patterns must be UTF-8" do
  ["\xE2\x82", "\xC0\x80", "a\xF0"].each do |bytes|
    assert_refused("UTF-8") { bytes =~ /./ }
    assert_refused("UTF-8") { Regexp.new(bytes) }
  end
end

test "a literal is compiled once" do
  assert_same(*Array.new(2) { /a+/ })
end

test "half-made regexps and matches are refused" do
  assert_raises(TypeError) { Regexp.allocate.match?("a") }
  assert_raises(TypeError) { MatchData.allocate.to_a }
  assert_raises(TypeError) { Regexp.new("a").send(:initialize, "b") }
end

test "a block may change the string that gsub is walking" do
  text = "one two three " * 4
  assert_equal("x x x " * 4, text.gsub(/\w+/) { text.clear && "x" })
end

test "the last match outlives a collection and the engine's own work" do
  "level 12" =~ /(\d+)/
  step
  GC.start
  assert_equal "12", Regexp.last_match(1)
end
