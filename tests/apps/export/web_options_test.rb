require_relative "browser_helper"

# The options screen of the API's tests, played to one result by each of a browser's devices.
class WebOptionsTest < BrowserTest
  SCREEN = File.read("#{ROOT}/tests/api/test/ui/options_screen_test.rb")[/^class OptionsScreen.*?^end\n/m]
  GAME = <<~'RUBY'.freeze
    def init
      Input.map(:jump, :space, gamepad: :a)
      SceneManager.push(OptionsScreen.new)
    end

    def update(_dt)
      places = %w[Music Language Jump Back].filter_map { |text| UI.find(text)&.rect&.to_a }
      puts "places #{places.to_json}" if Time.frame == 3
      puts "waiting" if Input.capturing?
      return if SceneManager.current

      puts "result #{[Audio.music_volume.round(2), I18n.locale, *Storage[:keys]['jump']].join(' ')}"
    end
  RUBY

  def setup
    super
    use_touch_screen if name.include?("touch")
    play_in_browser(SCREEN + GAME)
    @places = JSON.parse(wait_for_line(/^places/).delete_prefix("places"))
  end

  def test_by_mouse
    by_pointer { |x, y| browser.action(duration: 0).move_to_location(x, y).click.perform }
  end

  def test_by_touch
    by_pointer do |x, y|
      touch([x, y])
      touch
    end
  end

  def test_by_keyboard
    by_buttons(:left, :down, :enter) { |key| browser.action.send_keys(key).perform }
  end

  # The button is held for two of the page's frames, however slow those are, so that it never repeats.
  def test_by_pad
    plug_in_gamepad
    by_buttons(14, 13, 0) do |button|
      browser.execute_async_script(<<~JS, button)
        const [button, done] = arguments;
        pressPad(button, true);
        requestAnimationFrame(() => requestAnimationFrame(() => done(pressPad(button, false))));
      JS
    end
  end

  private

  def by_pointer
    finish(@places.first(3), @places.last) { |x, y, w, h| yield((x + (w * 0.73)).round, (y + (h / 2)).round) }
  end

  def by_buttons(left, down, confirm, &press)
    finish([*[left] * 5, *[down] * 3, confirm, down, confirm], down, confirm, &press)
  end

  # Does the first steps, which end by asking for a new key, gives it, and does the last.
  def finish(first, *last)
    first.each { |step| yield(step).then { wait_frames(3) } }
    wait_for_line("waiting")
    browser.action.send_keys("k").perform
    wait_frames(3)
    last.each { |step| yield(step).then { wait_frames(3) } }
    assert_equal "result 0.5 pl k gamepad_a", wait_for_line(/^result/)
  end
end
