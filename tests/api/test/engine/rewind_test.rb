test "rewind takes the game back" do
  step 5
  rewind 2
  assert_equal 3, Time.frame
end

test "rewind refuses what is not in the past" do
  step 2
  assert_match(/from 0 to the 2 /, assert_raises(ArgumentError) { rewind(-1) }.message)
  assert_raises(TypeError) { rewind("1") }
  assert_equal 2, Time.frame
end
