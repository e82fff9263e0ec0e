require_relative "browser_helper"

class WebCrashTest < BrowserTest
  STOPPER = <<~'RUBY'.freeze
    def stop_later = Timer.after(0) { Time.frame < 150 ? stop_later : raise("lost #{Time.frame}") }
    stop_later
  RUBY

  def download_recording
    return fetch_recording if NAME == "webkit" # its browser asks where to save, in a dialog of the system's

    FileUtils.rm_f(file = "#{session.downloads}/error.input")
    browser.find_element(link_text: "Save a recording").click
    wait_until("the download") { File.size?(file) }
    file
  end

  def fetch_recording
    text = browser.execute_async_script("fetch(report.children[0].href).then((file) => file.text()).then(arguments[0])")
    write("downloads/error.input", text)
    path("downloads/error.input")
  end

  def test_a_crash_in_the_browser_replays_natively
    use_time_zone("Asia/Kathmandu")
    play_in_browser(CRASHING_GAME)
    wait_for_line "playing"
    visit
    wait_for_line "playing"
    assert js("return report.hidden")
    browser.action.send_keys("q").perform

    error = last_words[/lost .*/]
    assert_match(/\Alost 2 .* \+0545 web /, error)
    assert_includes js("return report.innerText"), "what was typed"
    assert_replays error, download_recording
  end

  # Every checksum on the way must be the same here as it was there.
  def test_each_example_has_the_same_state_natively
    Dir.glob("#{ROOT}/examples/*/game").each do |game|
      FileUtils.rm_rf([path("game"), path("out")])
      FileUtils.cp_r(game, folder)
      FileUtils.rm_rf(path("game/data"))
      script STOPPER, "0_stop.rb"
      export("web")
      visit
      wait_for_game
      browser.action.send_keys(:enter).key_down(:right).key_down(:space).perform
      wait_frames(40)
      browser.action.release_actions
      assert_replays last_words[/lost .*/], download_recording
    end
  end
end
