require_relative "../support/cli_case"

# Each ```ruby block of the manual is a whole main.rb. A ```ruby test block is a test of the game in
# the block before it, or of an empty one. A line that ends in `# => VALUE` must give that value.
class DocsTest < CliTest
  PAGES = Dir[File.join(ROOT, "{README.md,docs/**/*.md}")].sort

  PAGES.each do |page|
    game = ""
    File.read(page).scan(/^```ruby( test)?\n(.*?)^```$/m).each_with_index do |(is_test, code), index|
      main = is_test ? game : (game = code)
      define_method("test_#{page.delete_prefix("#{ROOT}/")} example #{index + 1}") do
        copy_assets
        script with_checks(main)
        write "test/page_test.rb", with_checks(code)
        assert_empty assert_ran(is_test ? gmr("test") : play(frames: 5)).err.lines.grep(/^warning/)
      end
    end
  end

  # VALUE is the result's `inspect`, or Ruby for something equal to it.
  def with_checks(code)
    code.gsub(/^(\s*)(\S.*?)\s+# => (.*)$/) do
      indent, expression, value = Regexp.last_match.captures
      wrong = "got.inspect != #{value.inspect} && (eval(#{value.inspect}) != got rescue true)"
      "#{indent}(#{expression}).then { |got| raise(#{expression.inspect} + ' gave ' + got.inspect) if #{wrong} }"
    end
  end

  def test_a_wrong_value_in_an_example_is_found
    result = play(with_checks("a = 2\n[a] # => [a]\nVec2.new(1, 2) # => Vec2(1.0, 2.0)\na + 1 # => 4\n"))
    assert_includes result.err, "a + 1 gave 3"
  end

  def test_the_diagrams_are_what_the_engine_draws
    output, status = Open3.capture2e(RbConfig.ruby, "#{ROOT}/scripts/pictures.rb", "--check")
    assert_predicate status, :success?, output
  end

  def test_every_link_leads_somewhere
    broken = PAGES.flat_map do |page|
      prose = File.read(page).gsub(/^```.*?^```$/m, "").gsub(/`[^`]*`/, "")
      targets = prose.scan(/\]\(([^)#]+)/).flatten.grep_v(/\Ahttps?:/)
      targets.map { |target| File.expand_path(target, File.dirname(page)) }.reject { |file| File.exist?(file) }
    end
    assert_empty broken
  end
end
