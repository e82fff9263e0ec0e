require_relative "../support/cli_case"

class TestCommandTest < CliTest
  def test_failures_have_their_place_and_the_total_comes_last
    script "def update(_dt); raise 'broken' if Input.key_pressed?(:x); end"
    write "test/deep/a_test.rb", <<~RUBY
      test("passes") { assert_equal 1, 1 }
      test("fails") { assert_equal 1, 2 }
      test("raises") { press :x; step }
      test("skips") { skip "later" }
    RUBY
    write "test/b_test.rb", "test 'open' do"
    result = gmr("test")
    assert_equal [1, "1 passed, 3 failed"], [result.status, result.lines.last]
    ["test/deep/a_test.rb:2: expected 1, got 2", "game/scripts/main.rb:1: broken", "test/b_test.rb:1", "1 skipped"]
      .each { |words| assert_includes result.out, words }
  end

  def test_each_test_has_a_fresh_game_and_no_saves
    script "def init; $runs = ($runs || 0) + Storage.increment(:runs); end"
    write "game/data/mine.txt", "mine"
    check = "{ assert_equal 1, $runs; refute File.exists?('mine.txt'); File.write_text('mine.txt', ''); step }"
    write "test/a_test.rb", "test('a') #{check}\ntest('second') #{check}"
    assert_equal "2 passed, 0 failed", assert_ran(gmr("test")).lines.last
    assert_equal "1 passed, 0 failed", assert_ran(gmr("test", "--only", "second")).lines.last
    assert_equal ["mine.txt"], Dir.children(path("game/data"))
  end

  def test_every_assertion_can_fail
    failing = ["assert nil", "refute 1", "refute_equal 1, 1", "assert_nil 1", "refute_nil nil", "assert_empty [1]",
               "assert_includes [1], 2", "refute_includes [1], 1", "assert_same 'a', 'a'", "assert_in_delta 1, 2",
               "assert_in_epsilon 1, 2", "assert_kind_of String, 1", "assert_instance_of Numeric, 1",
               "assert_operator 1, :>, 2", "assert_predicate 1, :zero?", "assert_respond_to 1, :fly",
               "assert_match(/b/, 'a')", "assert_raises { 1 }", "assert_raises(TypeError) { raise 'other' }",
               "assert_throws(:a) { 1 }", "assert_output('a') { print 'b' }", "assert_silent { warn 'b' }", "flunk",
               "refute_instance_of Integer, 1", "refute_kind_of Numeric, 1", "refute_predicate 0, :zero?",
               "refute_operator 1, :<, 2", "refute_match 'a', 'a'", "refute_in_delta 1, 1", "refute_in_epsilon 1, 1"]
    script ""
    write "test/a_test.rb", failing.map { |code| "test(#{code.inspect}) { #{code} }\n" }.join
    result = gmr("test")
    assert_equal "0 passed, #{failing.size} failed", result.lines.last
    assert_equal failing.size - 1, result.out.scan("(AssertionFailed)").size
  end

  def test_screenshots_are_updated_compared_and_explained
    script "def draw; Graphics.draw_rect(0, 0, 10, 10, :red); end"
    write "test/a_test.rb", "test('looks') { step; assert_screenshot 'start' }"
    assert_includes gmr("test").out, "--update"
    assert_ran gmr("test", "--update")
    assert_ran gmr("test")
    assert_equal ["start.png"], Dir.children(path("test/screenshots"))

    script "def draw; Graphics.draw_rect(0, 0, 12, 10, :red); end"
    assert_includes gmr("test").out, "differs in 20 pixels"
    assert_equal [255, 0, 255], Picture.new(path("test/screenshots/start.diff.png"))[11, 5]
  end

  def test_no_tests_is_not_a_pass
    script ""
    assert_equal 1, gmr("test").status
  end
end
