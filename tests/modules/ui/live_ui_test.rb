require_relative "../../support/live_game"

# The UI in a real window: under a Korean input method, through a reload, and in a replay.
class LiveUiTest < LiveGameTest
  GAME = <<~RUBY.freeze
    class Form
      def initialize
        @clock = Timer.every(0.01) { $ticking[self.object_id] = Time.frame }
      end

      def draw
        UI.draw do |ui|
          ui.column(width: 300) do
            ui.field($name, id: :name, height: 40) { |text| puts "name \#{$name = text}" }
            ui.scroll(count: 500, height: 200, row_height: 40) { |i| ui.button("Old \#{i}", id: i, grow: 1) { puts "row \#{i}" } }
          end
        end
      end
    end

    def init
      $name ||= ""
      $ticking ||= {}
      @keys ||= []
      @form = Form.new
    end

    def update(_dt)
      probe
      while (key = Input.key_pressed) do @keys << key end
    end

    def draw
      @form.draw
    end
  RUBY

  def test_a_field_has_the_input_method_only_while_it_has_the_focus
    start_input_method
    play_live(GAME)
    click_at 100, 20
    assert_becomes :name, "UI.focus"
    xdotool "key", "shift+space", "g", "k", "s", "r", "m", "f", "space" # the first turns on Hangul
    assert_becomes "한글", "$name.strip"
    xdotool "key", "BackSpace", "BackSpace"
    assert_becomes "한", "$name"
    assert_equal "[]", ask("@keys")

    click_at 600, 400
    assert_becomes nil, "UI.focus"
    xdotool "key", "w", "a", "s", "d"
    assert_becomes %i[w a s d], "@keys"
  end

  def test_a_reload_keeps_the_focus_and_the_scroll_and_lets_the_old_objects_go
    play_live(GAME)
    ask "UI.focus = 0"
    xdotool "key", *["Down"] * 9
    assert_becomes 9, "UI.focus"
    reloading { script GAME.sub("Old", "New").sub('"row', '"new row') }
    assert_becomes [9, "New 9", 200.0], "[UI.focus, UI.find(9).text, UI.find(9).rect.y]"
    xdotool "key", "Return"
    wait_until("the new block") { out.include?("new row 9") }
    ask "$ticking.clear"
    assert_becomes true, "$ticking.any?"
    assert_equal "1", ask("$ticking.size")
  end

  def test_a_recording_repeats_what_the_widgets_did
    play_live(GAME, "--record", "run.input")
    click_at 100, 20
    xdotool "key", "a", "b", "ctrl+a", "ctrl+c", "End", "ctrl+v", "Tab"
    assert_becomes 0, "UI.focus"
    xdotool "keydown", "Down"
    assert_becomes true, "UI.focus > 6"
    xdotool "keyup", "Down", "key", "Return"
    click_at 100, 100
    wait_until("both rows") { out.scan(/^row/).size == 2 }
    ask "System.quit"
    assert_equal 0, exit_status
    assert_includes out, "name abab"
    assert_equal out, assert_ran(gmr("run", "--headless", "--input", "run.input")).out
  end

  private

  def click_at(x, y)
    assert_becomes true, "!UI.find(:name).nil?"
    xdotool "search", "--onlyvisible", "--name", "gmr", "mousemove", "--window", "%1", x, y, "click", 1
  end
end
