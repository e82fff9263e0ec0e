require_relative "helper"

# Each ```ruby block of the manual is a whole main.rb. A ```ruby test block is a test of the game in
# the block before it, or of an empty one.
class DocsTest < CliTest
  PAGES = Dir[File.join(ROOT, "{README.md,docs/**/*.md}")].sort

  PAGES.each do |page|
    game = ""
    File.read(page).scan(/^```ruby( test)?\n(.*?)^```$/m).each_with_index do |(is_test, code), index|
      main = is_test ? game : (game = code)
      define_method("test_#{page.delete_prefix("#{ROOT}/")} example #{index + 1}") do
        copy_assets
        script main
        write "test/page_test.rb", code
        assert_empty assert_ran(is_test ? gmr("test") : play(frames: 5)).err.lines.grep(/^warning/)
      end
    end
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
