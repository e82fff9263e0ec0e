require_relative "../support/cli_case"

class MonkeyTest < CliTest
  # Ten actions, of which three in a row, with no other between them, raise.
  COMBINATION = <<~RUBY.freeze
    ACTIONS = { left: :a, right: :d, up: :w, down: :s, jump: :space, dash: :shift, fire: :f, swap: :q,
                use: :e, map: :m }.freeze

    def init
      @last = []
      ACTIONS.each { |action, key| Input.map(action, key) }
    end

    def update(_dt)
      ACTIONS.each_key do |action|
        next unless Input.action_pressed?(action)

        puts action
        @last = (@last + [action]).last(3)
        raise "planted in frame \#{Time.frame}" if @last == %i[dash swap jump]
      end
    end
  RUBY

  def monkey(source, *arguments, seed: 1, frames: 20_000)
    script source
    gmr("monkey", "--seed", seed, "--frames", frames, *arguments)
  end

  # Checks that the test and the input script both have the error, and returns the test's lines.
  def found(source, message, *arguments, **options)
    result = monkey(source, *arguments, **options)
    assert_equal 1, result.status, result.err
    assert_includes result.err, message
    write "test/monkey_test.rb", result.out
    assert_includes gmr("test").out, message
    assert_includes play(nil, "--input", "monkey.input", *arguments, frames: 2000).err, message
    result.lines[1..-2].map(&:strip)
  end

  def test_three_actions_in_order_shrink_to_three_presses
    expected = ["press :left_shift # dash", "step", "press :q # swap", "step", "press :space # jump", "step"]
    assert_equal expected, found(COMBINATION, "planted in frame 3")
  end

  def test_other_seeds_find_it_too_and_each_finds_the_same_again
    runs = [2, 3, 3].map do |seed|
      result = monkey(COMBINATION, "-o", "new/bug.input", seed: seed)
      assert_equal 1, result.status
      [result.err[/^Found.*/], result.out, File.read(path("new/bug.input"))]
    end
    assert_equal runs[1], runs[2]
    refute_equal runs[0].first, runs[1].first
  end

  def test_a_sound_game_passes_quietly_and_its_saves_are_not_touched
    write "game/data/kept.txt", "mine"
    result = monkey(<<~RUBY, frames: 2000)
      def init
        raise "saw a save" if File.exists?("kept.txt") || Storage.get(:starts, 0) == 1

        File.write_text("kept.txt", "the monkey's")
        Storage.set(:starts, 1)
      end

      def update(_dt) = puts("chatter")
    RUBY
    assert_equal [0, ""], [result.status, result.out], result.err
    assert_includes result.err, "No error in 2000 frames of 2 starts"
    assert_equal [["kept.txt"], "mine"], [Dir.children(path("game/data")), File.read(path("game/data/kept.txt"))]
    refute_path_exists path("monkey.input")
  end

  def test_the_script_repeats_the_error_whatever_the_real_saves_hold
    write "game/data/skip.txt", "mine"
    found(<<~RUBY, "fresh")
      def init = @fresh = !File.exists?("skip.txt").tap { File.write_text("skip.txt", "") }
      def update(_dt) = @fresh && Input.key_pressed?(:a) && raise("fresh")
    RUBY
    assert_equal "mine", File.read(path("game/data/skip.txt"))
    assert_equal 1, gmr("run", "--headless", "--input", "monkey.input").status
  end

  def test_keys_that_are_polled_only_while_another_is_held
    lines = found("def update(_) = Input.key_down?([:keypad_7]) && Input.key_pressed?('5') && raise('chord')", "chord",
                  frames: 3000)
    assert_equal [':"5"', ":keypad_7"], lines.join(" ").scan(/(?:hold|press) (\S+)/).flatten.sort
  end

  def test_keys_that_are_compared_with_key_pressed
    lines = found(<<~RUBY, "cheat")
      def update(_dt)
        key = Input.key_pressed or return
        @typed = [*@typed, key].last(3)
        raise "cheat" if @typed == [:i, Input::KEY_D, :k]
      end
    RUBY
    assert_equal ["press :i", "press :d", "press :k"], lines - ["step"]
  end

  def test_an_action_of_a_context_on_a_pad
    lines = found(<<~RUBY, "honk")
      class Car < Scene
        input_context(:car) { |actions| actions.honk gamepad: :y }
        def update(_dt) = Input.action_pressed?(:honk) && raise("honk")
      end

      def init = Input.map(:enter_car, :e).then { Input.on(:enter_car) { SceneManager.load(Car.new) } }
    RUBY
    assert_equal ["press :e # enter_car", 'send_input "pad_down y" # honk'], lines.grep_v(/^step/)
  end

  def test_a_long_walk_is_one_hold
    lines = found("def update(_) = Input.key_down?(:right) && (@x = (@x || 0) + 1) > 300 && raise('edge')", "edge")
    assert_equal ["hold :right", "step 301"], lines
  end

  def test_the_mouse_at_a_virtual_resolution
    lines = found(<<~RUBY, "corner")
      def init = Window.set_virtual_resolution(320, 180)
      def update(_dt) = Input.mouse_released?(:right) && Input.mouse_x > 280 && Input.mouse_y < 40 && raise("corner")
    RUBY
    assert_operator lines.size, :<=, 6
  end

  def test_widgets_are_clicked_by_name_and_fields_are_typed_in
    lines = found(<<~'RUBY', "taken")
      def init = Window.ui_height = 200

      def draw
        UI.draw do |ui|
          next ui.button('Say "#{hi}"') { @open = true } unless @open

          ui.column do
            ui.field(@name || "", id: :name) { |text| @name = text }
            ui.button("OK", id: :ok) { raise "taken" if @name.to_s.include?("Ana") }
          end
        end
      end
    RUBY
    moves = lines.grep_v(/^step/)
    assert_equal 'click "Say \"\#{hi}\""', moves.first
    assert_equal ['type "Ana"', "click :ok"], moves.last(2)
  end

  def test_a_drag_and_a_drop
    lines = found(<<~RUBY, "dropped sword")
      def draw
        UI.draw do |ui|
          ui.row(gap: 200) do
            ui.label "Sword", drag: :sword
            ui.label "Bin", on_drop: ->(item) { raise "dropped \#{item}" }
          end
        end
      end
    RUBY
    assert_equal 4, lines.grep(/mouse_/).size
  end

  def test_a_game_that_quits_is_started_again
    source = "#{COMBINATION}def fixed_update(_) = Input.key_pressed?(:escape) && System.quit"
    assert_match(/^Found an error after \d+ frames of (?!1 )\d+ starts/, monkey(source).err)
  end

  def test_an_error_in_quitting
    lines = found(<<~RUBY, "unloading")
      class Level < Scene
        def update(_dt) = Input.key_pressed?(:escape) && System.quit
        def unload = raise("unloading")
      end

      def init = SceneManager.load(Level.new)
    RUBY
    assert_equal ["press :escape", "step"], lines.first(2)
  end

  def test_a_frame_that_never_ends
    lines = found("def update(_) = Input.key_pressed?(:x) && loop { [1].sum }", "FrameTimeout", "--frame-limit", 0.5)
    assert_equal ["System.frame_time_limit = 0.5", "press :x", "step"], lines
  end

  def test_an_error_that_needs_no_input
    assert_equal ["step 100"], found("def update(_) = Input.key_down?(:a) | (Time.frame == 100 && raise('due'))", "due")
  end

  def test_a_game_that_does_not_start
    assert_empty found("def init = raise('early')", "early")
  end

  def test_shrinking_does_not_slip_to_another_error
    lines = found(<<~RUBY, "late")
      def update(_dt)
        raise "late" if Input.key_pressed?(:a) && Time.frame > 200
        raise "idle" if Time.frame == 150 && !@moved

        @moved ||= Input.key_pressed?(:a)
      end
    RUBY
    assert_equal 2, lines.grep(/^(press|hold) :a/).size
  end

  def test_a_wrong_poll_fails_with_its_usual_message
    assert_equal ["step"], found("def update(_) = Input.key_down?(:spcae)", "Input.key_down?: unknown key :spcae")
  end

  def test_it_stops_after_its_seconds_and_shows_progress
    script "def update(_dt) = nil"
    result = assert_ran(gmr("monkey", "--seconds", 2.5))
    assert_match(/\APlaying with --seed \d+\.\n(  \d+ s: \d+ frames? of .*\n)+No error in/, result.err)
  end

  def test_wrong_calls
    script ""
    [%w[--seconds 0], %w[--seconds nan], %w[--seed -1], %w[--frame-limit 0], %w[nowhere]].each do |arguments|
      assert_equal 2, gmr("monkey", *arguments).status, arguments.inspect
    end
  end
end
