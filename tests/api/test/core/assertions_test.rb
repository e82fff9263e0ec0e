# For each assertion, arguments that satisfy it and arguments that do not. A refute_ is the opposite.
{ nil: [[nil], [1]], includes: [[[1], 1], [[1], 2]], instance_of: [[Integer, 1], [Numeric, 1]],
  kind_of: [[Numeric, 1], [String, 1]], respond_to: [[1, :abs], [1, :fly]], predicate: [[2, :even?], [1, :even?]],
  operator: [[1, :<, 2], [2, :<, 1]], match: [[/b/, "abc"], %w[x abc]], in_delta: [[1, 1.1, 0.2], [1, 1.3, 0.2]],
  in_epsilon: [[100, 101, 0.02], [100, 103, 0.02]] }.each do |name, (right, wrong)|
  test "assert_#{name} and refute_#{name} can pass and can fail" do
    send("assert_#{name}", *right)
    send("refute_#{name}", *wrong)
    assert_raises(AssertionFailed) { send("assert_#{name}", *wrong) }
    assert_raises(AssertionFailed) { send("refute_#{name}", *right) }
  end
end

test "throws, passes, flunks and skips" do
  assert_throws(:done) { throw :done }
  assert_raises(AssertionFailed) { assert_throws(:done) { pass } }
  assert_equal "why", assert_raises(AssertionFailed) { flunk "why" }.message
  assert_equal "later", assert_raises(Internal::TestKit::Skip) { skip "later" }.message
end
