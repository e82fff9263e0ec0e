require_relative "browser_helper"
require_relative "phone"

# Plays with fingers in Chromium, and leaves the screenshots in the build folder. In the deep tests,
# each game goes from its title to its end and starts again, both ways up.
class WebTouchTest < BrowserTest
  include Phone

  # The widgets to tap to start, to pause, to go on and, after the end, to start again.
  GAMES = {
    "templates/basic" => [[], "||", "Resume", ["Play again"]],
    "examples/platformer" => [["Play"], "||", "Resume", ["Play again"]],
    "examples/shooter" => [["Launch"], "||", "Resume", ["Fly again"]],
    "examples/tanks" => [["Play"], "||", "Resume", ["Play again"]],
    "examples/catapult" => [[], "||", "Resume", ["Try again"]],
    "examples/rpg" => [%w[new_game begin], "journal", "back", %w[title new_game begin]]
  }.freeze

  def test_two_thumbs_start_play_and_pause
    start_play_and_pause("examples/platformer", 390, 844)
  end

  deep_test "a game is paused when its tab is shown again" do
    open_game("examples/platformer", 390, 844)
    tap_on "Play"
    wait_for_widget "||"
    browser.switch_to.new_window(:tab) { browser.get("about:blank") }
    wait_for_widget "Resume"
  end

  GAMES.to_a.product([[390, 844], [844, 390]]).each do |(project, (_, pause, _, again)), (width, height)|
    deep_test "#{File.basename(project)} at #{width}" do
      start_play_and_pause(project, width, height)
      send("finish_#{@game}")
      wait_for_widget(again.first)
      screenshot "4-end"
      lift_fingers
      tap_on(*again)
      wait_for_widget(@game == "rpg" ? "next" : pause)
      assert_empty console.grep(/warning|error/i).grep_v(/GL Driver/)
    end
  end

  private

  def start_play_and_pause(project, width, height)
    start, pause, resume = GAMES[project]
    open_game(project, width, height)
    wait_for_widget(start.first || pause)
    screenshot "1-title"
    tap_on(*start)
    talk_until { |report| report["scene"] == "World" && !report["busy"] } if @game == "rpg"
    @game == "catapult" ? throw_stone { screenshot "2-play" } : play
    tap_on pause
    wait_for_widget(resume)
    screenshot "3-pause"
    tap_on resume
    wait_for_widget(pause)
  end

  def open_game(project, width, height)
    @game = File.basename(project)
    @size = [width, height]
    FileUtils.cp_r(File.join(ROOT, project, "game"), folder)
    script "GAME = :#{@game}\n#{File.read(File.join(__dir__, 'fixtures/touch_probe.rb'))}", "0_probe.rb"
    become_phone(width, height)
    export("web")
    visit
    wait_for_game
  end

  def screenshot(moment)
    FileUtils.mkdir_p("#{BUILD}/screenshots")
    File.binwrite("#{BUILD}/screenshots/touch-#{@game}-#{@size.join('x')}-#{moment}.png", browser.screenshot_as(:png))
  end

  def progress
    wait_for_report("play") { |report| report["progress"] }["progress"]
  end

  # One thumb is on the stick, and the other on whatever is at the right.
  def play
    from = progress
    hold "stick", 30, 0
    other = wait_for_report("the controls")["controls"].keys.find { |name| name != "stick" }
    hold other, 0, other == "right_stick" ? -45 : 0, finger: 1 if other
    wait_for_report("a move") { |report| report["progress"].zip(from).sum { |now, was| (now - was).abs } > 1.5 }
    screenshot "2-play"
    lift_fingers
  end

  # With no block it is lobbed backwards, so that the siege is lost.
  def throw_stone
    x, y = @size.map { |side| side / 2 }
    put_finger [x, y]
    wait_frames(2)
    put_finger [x + (block_given? ? -50 : 40), y + 60]
    wait_frames(3)
    yield if block_given?
    lift_fingers
  end

  def talk_until
    wait_for_report("the talk to begin") { |report| report["busy"] }
    100.times do
      report = wait_for_report("the next line") { |it| yield(it) || it["scene"] == "Dialogue" }
      return if yield(report)

      button = report["widgets"].values_at("next", "accept").compact.first
      screenshot "2-talk" if report["widgets"].key?("accept")
      put_finger button if button
      lift_fingers
    end
    flunk "the talk did not end"
  end

  def finish_basic
    2000.times do
      report = wait_for_report("the coin")
      return unless report["progress"]

      way = report["coin"].zip(report["progress"]).map { |to, from| to - from }
      length = [Math.hypot(*way), 1].max
      hold "stick", *way.map { |side| side / length * (length / 4).clamp(22, 55) }
    end
  end

  def finish_platformer
    hold "stick", 55, 0
  end

  def finish_shooter
    hold "fire"
    wait_for_report("the end") { |report| report["scene"] == "Ending" }
  end

  def finish_tanks
    hold "right_stick", 0, 45
    wait_for_report("the end") { |report| report["scene"] == "ResultScene" }
  end

  def finish_catapult
    200.times { progress.first == 0 ? break : throw_stone }
  end

  def finish_rpg
    hold "act"
    lift_fingers
    talk_until { |report| report["scene"] == "Ending" }
  end
end
