require_relative "browser_helper"

# Plays each example with real keys, and leaves its screenshots in the build folder.
class WebExamplesTest < BrowserTest
  Dir.glob("#{ROOT}/examples/*/game").sort.each do |game|
    name = File.basename(File.dirname(game))
    define_method("test_#{name}") do
      export("web", "out", game)
      visit
      wait_for_game
      first = screenshot("#{name}-start")
      play_until { colours != first }
      assert_equal "", js("return message.textContent")
      assert_empty console.grep(/warning|error/i).grep_v(/GL Driver/)
      assert_operator screenshot("#{name}-played").uniq.size, :>, 4
    end
  end

  def play_until(&changed)
    browser.action.send_keys(:enter).perform
    wait_frames(12)
    browser.action.key_down(:right).key_down(:space).perform
    wait_frames(12)
    wait_until("the picture to change", &changed)
    browser.action.release_actions
  end

  def screenshot(name)
    FileUtils.mkdir_p("#{BUILD}/screenshots")
    png = browser.screenshot_as(:png)
    File.binwrite("#{BUILD}/screenshots/#{name}.png", png)
    colours(png)
  end
end
