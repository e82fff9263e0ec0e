require_relative "browser_helper"

class WebInputTest < BrowserTest
  REPORTER = <<~'RUBY'.freeze
    def update(_dt)
      %i[down space a].each { |key| puts "key #{key}" if Input.key_pressed?(key) }
      puts "text #{Input.text.strip}" unless Input.text.strip.empty?
      puts "click #{Input.mouse_x.round} #{Input.mouse_y.round}" if Input.mouse_pressed?(:left)
      puts "touches #{Input.touches.size}" unless Input.touches.empty?
      return unless Input.gamepad_pressed?(:a)

      Input.rumble(strength: 1, duration: 0.25)
      puts "pad a"
    end
  RUBY

  def test_in_an_iframe_the_game_has_the_keys_from_a_click_until_escape_and_tab
    script(REPORTER)
    script("Console.enable\nConsole.show\nTimer.after(0.05) { Console.hide.then { puts 'ready' } }\n", "field.rb")
    embed
    wait_for_line "ready"
    browser.action.send_keys("hi").perform
    assert_equal %w[below hi], js("return [document.activeElement.id, below.value]")

    browser.action.move_to_location(120, 80).click.send_keys(:down, :space, :page_down, "a").perform
    ["click 120 80", "key down", "key space", "key a", "text a"].each { |line| wait_for_line(line) }
    sleep 0.5 # scrolling is smooth, and so late
    assert_equal 0, js("return scrollY")

    browser.action.send_keys(:tab).perform
    assert_equal "game", js("return document.activeElement.id")
    assert_match(/Esc and then Tab/, in_frame { js("return warning.textContent") })
    browser.action.send_keys(:escape, :tab).perform
    wait_until("the next field") { js("return document.activeElement.id") == "below" }
  end

  def open_console
    play_in_browser("Console.enable.allow_ruby_eval\ndef init = Console.show\n")
    wait_until("the hidden field") { js("return document.activeElement.id") == "typing" }
  end

  def test_the_console_takes_an_input_method_and_a_phones_keyboard
    open_console
    browser.action.send_keys('puts "a').perform
    devtools("Input.imeSetComposition", text: "にほ", selectionStart: 2, selectionEnd: 2)
    devtools("Input.insertText", text: "日本")
    devtools("Input.insertText", text: "éx")
    js('document.execCommand("delete")')
    wait_frames(2) # the page's events follow the keys of the same frame
    browser.action.send_keys('"', :enter).perform
    assert wait_for_line("a日本é")
  end

  def test_the_console_takes_a_paste
    open_console
    js(<<~JS)
      const source = Object.assign(document.body.appendChild(document.createElement("input")), { value: "puts :pasted" });
      source.addEventListener("keydown", (event) => event.stopPropagation());
      source.focus();
      source.select();
    JS
    browser.action.key_down(:control).send_keys("c").key_up(:control).perform
    js("typing.focus()")
    browser.action.key_down(:control).send_keys("v").key_up(:control).perform
    wait_frames(2)
    browser.action.send_keys(:enter).perform
    assert wait_for_line("pasted")
  end

  # No driver has a phone's keyboard, so these are the events that one sends.
  deep_test "a game that reads text with no field hears a phones keyboard" do
    play_in_browser(<<~'RUBY')
      def update(_dt)
        @name = (Input.key_pressed?(:backspace) ? @name.chop : @name.to_s) + Input.text
        puts "name #{@name}|#{Input.composition}"
      end
    RUBY
    wait_until("the hidden field") { js("return document.activeElement.id") == "typing" }
    compose = ->(type, data) { js("typing.dispatchEvent(new CompositionEvent('#{type}', { data: '#{data}' }))") }
    compose.call("compositionstart", "")
    compose.call("compositionupdate", "にほ")
    wait_for_line "name |にほ"
    compose.call("compositionend", "日本")
    js('document.execCommand("insertText", false, "éx")')
    wait_for_line "name 日本éx|"
    js('document.execCommand("delete")')
    wait_frames(2)
    js(<<~'JS')
      const clipboardData = { getData: () => "a\n\"b" };
      typing.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    JS
    assert wait_for_line('name 日本éa "b|')
  end

  def test_touches_arrive_and_the_first_is_the_mouse
    use_touch_screen
    play_in_browser(REPORTER)
    touch([50, 60], [200, 90])
    assert wait_for_line("touches 2")
    assert wait_for_line("click 50 60")
  end

  def test_a_gamepad_that_is_plugged_in_is_read_and_rumbles
    play_in_browser(REPORTER)
    plug_in_gamepad
    js("pressPad(0, true)")
    assert wait_for_line("pad a")
    assert_equal ["dual-rumble", { "strongMagnitude" => 1, "weakMagnitude" => 1, "duration" => 250 }],
                 js("return lastEffect")
  end

  def test_sound_starts_at_the_first_key_with_none_saved_up
    listen
    copy_assets
    play_in_browser(<<~RUBY)
      def update(_dt)
        @beep ||= Audio::Sound.load("beep.wav").play
        puts "over" unless @beep.playing?
        @beep.play if Input.key_pressed?(:b)
      end
    RUBY
    wait_for_line "over"
    assert_equal 0, js("return heard.blocks")
    browser.action.send_keys("a").perform
    wait_until("the device") { js("return heard.blocks") > 3 }
    assert_equal 0, js("return heard.peak")
    wait_until("the beep") do
      browser.action.send_keys("b").perform
      js("return heard.peak") > 0.01
    end
  end
end
