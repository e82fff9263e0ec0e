require_relative "browser_helper"

class WebInputTest < BrowserTest
  REPORTER = <<~'RUBY'.freeze
    def update(_dt)
      %i[down space a].each { |key| puts "key #{key}" if Input.key_pressed?(key) }
      puts "text #{Input.text.strip}" unless Input.text.strip.empty?
      puts "click #{Input.mouse_x.round} #{Input.mouse_y.round}" if Input.mouse_pressed?(:left)
      puts "touches #{Input.touches.size}" unless Input.touches.empty?
      puts "pad a" if Input.gamepad_pressed?(:a)
    end
  RUBY

  def test_in_an_iframe_keys_reach_the_game_and_scroll_nothing
    script(REPORTER)
    export("web")
    write("portal.html", <<~HTML)
      <body style="margin: 0; height: 5000px">
      <iframe id="game" src="out/" width="400" height="300" style="border: 0"></iframe><input id="chat">
    HTML
    visit("portal.html")
    browser.switch_to.frame("game")
    wait_for_game
    browser.switch_to.default_content
    browser.find_element(id: "chat").click
    browser.action.move_to_location(120, 80).click.send_keys(:down, :space, :page_down, "a").perform
    ["click 120 80", "key down", "key space", "key a", "text a"].each { |line| wait_for_line(line) }
    sleep 0.5 # scrolling is smooth, and so late
    assert_equal 0, js("return scrollY")
  end

  def test_the_console_takes_an_input_method_a_phones_keyboard_and_a_paste
    play_in_browser("Console.enable.allow_ruby_eval\ndef init = Console.show\n")
    wait_until("the hidden field") { js("return document.activeElement.id") == "typing" }
    browser.action.send_keys('puts "a').perform
    browser.execute_cdp("Input.imeSetComposition", text: "にほ", selectionStart: 2, selectionEnd: 2)
    browser.execute_cdp("Input.insertText", text: "日本")
    browser.execute_cdp("Input.insertText", text: "éx")
    js('document.execCommand("delete")')
    sleep 0.5 # the page's events follow the keys of the same frame
    browser.action.send_keys('"', :enter).perform
    assert wait_for_line("a日本é")

    js(<<~JS)
      const source = Object.assign(document.body.appendChild(document.createElement("input")), { value: "puts :pasted" });
      source.select();
    JS
    browser.execute_cdp("Input.dispatchKeyEvent", type: "keyDown", commands: ["copy"])
    js("typing.focus()")
    browser.action.key_down(:control).send_keys("v").key_up(:control).pause(duration: 0.5).send_keys(:enter).perform
    assert wait_for_line("pasted")
  end

  def test_touches_arrive_and_the_first_is_the_mouse
    browser.execute_cdp("Emulation.setTouchEmulationEnabled", enabled: true, maxTouchPoints: 5)
    play_in_browser(REPORTER)
    points = [{ x: 50, y: 60, id: 1 }, { x: 200, y: 90, id: 2 }]
    browser.execute_cdp("Input.dispatchTouchEvent", type: "touchStart", touchPoints: points)
    assert wait_for_line("touches 2")
    assert wait_for_line("click 50 60")
  end

  def test_a_gamepad_that_is_plugged_in_is_read
    play_in_browser(REPORTER)
    plug_in_gamepad
    js("pressPad(0, true)")
    assert wait_for_line("pad a")
  end

  def test_sound_starts_at_the_first_key_with_none_saved_up
    prepare_pages(<<~JS)
      window.heard = { blocks: 0, peak: 0 };
      const create = AudioContext.prototype.createScriptProcessor;
      AudioContext.prototype.createScriptProcessor = function (...options) {
        const node = create.apply(this, options);
        queueMicrotask(() => node.addEventListener("audioprocess", ({ outputBuffer }) => {
          heard.blocks++;
          heard.peak = Math.max(heard.peak, ...outputBuffer.getChannelData(0));
        }));
        return node;
      };
    JS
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
