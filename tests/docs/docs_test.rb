require_relative "../support/cli_case"

# Each ```ruby block of the manual is a whole main.rb. A ```ruby test block is a test of the game in
# the block before it, or of an empty one. A line that ends in `# => VALUE` must give that value.
# A ```text output block right after a game is how its output begins, and a ```ruby reloaded game is
# reloaded after a second and a half.
class DocsTest < CliTest
  PAGES = Dir[File.join(ROOT, "{README.md,docs/**/*.md}")].sort
  EXAMPLE = /^```ruby(?: (test|reloaded))?\n(.*?)^```$(?:\n\n```text output\n(.*?)^```$)?/m.freeze

  PAGES.each do |page|
    game = ""
    File.read(page).scan(EXAMPLE).each_with_index do |(kind, code, output), index|
      main = kind == "test" ? game : (game = code)
      define_method("test_#{page.delete_prefix("#{ROOT}/")} example #{index + 1}") do
        copy_assets
        script with_checks(main)
        write "test/page_test.rb", with_checks(code)
        result = assert_ran(if kind == "test"
                              gmr("test")
                            else
                              play(nil, *reload(kind), frames: output ? 300 : 5)
                            end)
        assert_empty result.err.lines.grep(/^warning/)
        assert_equal output, result.out[0, output.size] if output
      end
    end
  end

  def reload(kind)
    return [] unless kind == "reloaded"

    write "reload.input", "# gmr recording, version 2\n90 reload\n"
    %w[--input reload.input]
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

  def prose(page)
    File.read(page).gsub(/^```.*?^```$/m, "")
  end

  # As GitHub names them.
  def anchors(page)
    prose(page).scan(/^#+ (.*)/).flatten.map { |heading| heading.downcase.gsub(/[^\w -]/, "").tr(" ", "-") }
  end

  def test_every_link_leads_somewhere
    broken = PAGES.flat_map do |page|
      links = prose(page).gsub(/`[^`]*`/, "").scan(/\]\(([^)]+)/).flatten.grep_v(/\Ahttps?:/)
      links.filter_map do |link|
        target, anchor = link.split("#")
        file = target.empty? ? page : File.expand_path(target, File.dirname(page))
        "#{page}: #{link}" unless File.exist?(file) && (anchor.nil? || anchors(file).include?(anchor))
      end
    end
    assert_empty broken
  end

  def test_the_index_has_every_page
    index = File.read("#{ROOT}/docs/README.md")
    pages = Dir.glob("{*,guides/*}.md", base: "#{ROOT}/docs") - ["README.md"]
    assert_empty(pages.reject { |page| index.include?("(#{page})") })
  end

  def test_the_command_line_has_every_option_of_run
    options = assert_ran(gmr("run", "--help")).out.scan(/^ +(--[a-z-]+)/).flatten
    assert_includes options, "--headless"
    assert_empty(options.reject { |option| File.read("#{ROOT}/docs/command-line.md").include?("`#{option}") })
  end
end
