require_relative "../../support/live_game"

# Real keys under a real Korean input method, and the real clipboard.
class TextInputTest < LiveGameTest
  GAME = <<~RUBY.freeze
    def init = (@keys, @text = [], "")

    def update(_dt)
      probe
      while (key = Input.key_pressed) do @keys << key end
      @text += Input.text if @typing || (@on_press && Input.key_pressed?(%i[w keypad_plus]))
    end
  RUBY

  def test_the_input_method_has_the_keys_only_while_the_game_reads_text
    start_input_method
    play_live(GAME)
    ask "@typing = true"
    ask "@keys.clear"
    xdotool "key", "shift+space", "g", "k", "s", "space" # the first turns on Hangul
    assert_becomes "한", "@text.strip"
    assert_equal "[]", ask("@keys & %i[g k s]")

    ask "@keys.clear; @typing = false; @since = Time.elapsed"
    assert_becomes true, "Time.elapsed > @since + 0.5"
    xdotool "key", "w", "a", "s", "d"
    assert_becomes %i[w a s d], "@keys"
  end

  def test_a_game_that_reads_text_only_after_a_press_gets_the_first_letter
    play_live(GAME)
    ask "@on_press = true"
    xdotool "key", "shift+w", "KP_Add", "w"
    assert_becomes "W+w", "@text"
  end

  def test_a_recording_repeats_the_clipboard_and_locale_that_the_game_read
    copy("first")
    display.merge!("LANG" => "pt_BR.UTF-8")
    play_live(<<~RUBY, "--record", "run.input")
      def init = puts("seen \#{System.locale} \#{System.clipboard}")

      def update(_dt)
        return unless Input.key_pressed?(:v)

        puts "seen \#{System.clipboard}"
        System.clipboard = "from the game"
        puts "seen \#{System.clipboard}"
      end
    RUBY
    copy("never read")
    copy("second")
    xdotool "key", "v"
    wait_until("the game's copy") { pasted == "from the game" }
    assert_equal ["seen pt-BR first", "seen second", "seen from the game"], out.lines(chomp: true)
    assert_equal out, assert_ran(gmr("run", "--headless", "--input", "run.input")).out
    refute_includes File.read(path("run.input")), "never read"
  end

  def test_a_label_follows_the_keyboard_layout
    play_live(GAME)
    assert system(display, "setxkbmap", "fr")
    ask "Input.map(:up, :w).map(:jump, :space).map(:first, :one)"
    assert_becomes %w[Z Space 1], "%i[up jump first].map { |action| Input.label(action) }"
  end

  def test_a_script_gives_init_its_locale_and_clipboard
    write("run.input", "locale pl-PL\n1 clipboard one\n2 clipboard two\n")
    result = play(<<~RUBY, "--input", "run.input", frames: 2)
      puts System.locale, System.clipboard
      System.clipboard = "mine"
      def update(_dt) = puts(System.clipboard)
    RUBY
    assert_equal %w[pl-PL one mine two], assert_ran(result).lines
  end

  private

  def copy(text)
    write("copied", text)
    start(display, "xclip", "-quiet", "-selection", "clipboard", "copied", out: File::NULL, err: File::NULL)
    wait_until("the copy") { pasted == text }
  end

  def pasted
    IO.popen(display, %w[xclip -o -selection clipboard], err: File::NULL, &:read)
  end
end
