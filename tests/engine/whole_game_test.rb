require_relative "../support/whole_game"

class WholeGameTest < WholeGameCase
  def test_a_scene_runs_with_no_global_hooks
    script <<~RUBY
      class Game < Scene
        def init; puts "init"; end
        def update(dt); puts "update"; end
        def draw; puts "draw"; end
      end
      SceneManager.load(Game.new)
    RUBY
    assert_equal %w[init update draw update draw], assert_ran(play(frames: 2)).lines
  end

  def test_a_game_that_drives_the_scene_manager_itself_gets_one_update_a_frame
    script <<~RUBY
      class Game < Scene
        def update(dt); puts "update"; end
        def draw; puts "draw"; end
      end
      def init; SceneManager.load(Game.new); end
      def update(dt); SceneManager.update(dt); end
      def draw; SceneManager.draw; end
    RUBY
    assert_equal %w[update draw], assert_ran(play).lines
  end

  def test_push_pauses_pop_resumes_load_clears
    script <<~'RUBY'
      class Named < Scene
        def initialize(name); @name = name; @count = 0; end
        def init; puts "init #{@name}"; end
        def update(dt); puts "update #{@name} #{@count += 1}"; end
        def unload; puts "unload #{@name}"; end
      end
      def init; SceneManager.load(Named.new("game")); end
      def update(dt)
        case tick
        when 2 then SceneManager.push(Named.new("pause"))
        when 3 then SceneManager.pop
        when 4
          SceneManager.push(Named.new("map"))
          SceneManager.load(Named.new("title"))
        end
      end
    RUBY
    assert_equal ["init game", "update game 1", "init pause", "update pause 1", "unload pause",
                  "update game 2", "init map", "unload map", "unload game", "init title", "update title 1"],
                 assert_ran(play(frames: 4)).lines
  end

  def test_an_overlay_draws_over_a_scene_that_keeps_running
    script <<~RUBY
      class Game < Scene
        def update(dt); puts "game update"; end
        def draw; puts "game draw"; end
      end
      class HUD < Scene
        def draw; puts "hud draw"; end
      end
      SceneManager.load(Game.new)
      SceneManager.add_overlay(HUD.new)
    RUBY
    assert_equal ["game update", "game draw", "hud draw"], assert_ran(play).lines
  end

  def test_the_input_block_is_input_map
    write "input.txt", "2 key_down w\n3 key_down x\n"
    script <<~RUBY
      def init
        input { |i| i.jump [:space, :w] }
        Input.map(:fire, [:x])
      end
      def update(dt); show Input.action_pressed?(:jump), Input.action_down?(:jump), Input.action_down?(:fire); end
    RUBY
    assert_equal ["false false false", "true true false", "false true true"],
                 assert_ran(play(nil, "--input", "input.txt", frames: 3)).lines
  end

  def test_a_contexts_actions_answer_while_it_is_pushed
    write "input.txt", "1 key_down enter\n"
    script <<~RUBY
      input_context :menu do |i|
        i.confirm :enter
        i.cancel :escape
      end
      def update(dt)
        Input.push_context(:menu) if tick == 2
        Input.pop_context if $frame == 3
        show Input.action_down?(:confirm)
      end
    RUBY
    assert_equal %w[false true false], assert_ran(play(nil, "--input", "input.txt", frames: 3)).lines
  end

  def test_a_gamepad_drives_actions
    write "input.txt", "2 pad_down a\n2 pad_axis left_x -1\n"
    script <<~RUBY
      input do |i|
        i.jump :space, gamepad: :a
        i.left :left, gamepad: :left_stick_left
        i.right :right, gamepad: :left_stick_right
      end
      def update(dt); show Input.action_pressed?(:jump), Input.axis(:left, :right); end
    RUBY
    assert_equal ["false 0", "true -1"], assert_ran(play(nil, "--input", "input.txt", frames: 2)).lines
  end

  def test_a_state_machine_is_ready_at_once_and_runs_on_its_owner
    script <<~RUBY
      class Player
        def initialize
          @stamina = 1
          state_machine do
            state :idle do
              exit { puts "exit idle" }
              on :jump, :jumping, if: -> { @stamina > 0 }
            end
            state :jumping do
              enter { @stamina -= 1; puts "enter jumping" }
              on :land, :idle
            end
          end
        end
      end
      machine = Player.new.state_machine
      show machine.state
      show machine.trigger(:jump), machine.state
      machine.trigger(:land)
      show machine.trigger(:jump), machine.state
    RUBY
    assert_equal [":idle", "exit idle", "enter jumping", "true :jumping", "false :idle"], assert_ran(play).lines
  end

  def test_animate_prefers_animator
    script <<~RUBY
      class Player
        attr_reader :animator, :animations
        def initialize
          @sprite = sprite(:sheet)
          @sprite.source_rect = Rect.new(0, 0, 24, 24)
          @animator = Animator.new(@sprite, columns: 4)
          @animator.add(:idle, frames: 0..3, fps: 6)
          @animations = { idle: SpriteAnimation.new(@sprite, frames: 4..7, fps: 6, columns: 4) }
          state_machine { state(:idle) { animate :idle } }
        end
      end
      def init; @player = Player.new; end
      def update(dt); show @player.animator.current, @player.animations[:idle].playing? if tick == 2; end
    RUBY
    assert_equal [":idle false"], assert_ran(play(frames: 2)).lines
  end

  def test_animate_falls_back_to_animations_and_stops_the_clip_before
    script <<~RUBY
      class Player
        attr_reader :animations
        def initialize
          @sprite = sprite(:sheet)
          @sprite.source_rect = Rect.new(0, 0, 24, 24)
          @animations = { idle: SpriteAnimation.new(@sprite, frames: 0..3, fps: 6, columns: 4),
                          run: SpriteAnimation.new(@sprite, frames: 4..7, fps: 6, columns: 4) }
          state_machine do
            state(:idle) { animate :idle; on :move, :running }
            state(:running) { animate :run }
          end
        end
      end
      def init; @player = Player.new; end
      def update(dt)
        @player.state_machine.trigger(:move) if tick == 3
        show @player.animations[:idle].playing?, @player.animations[:run].playing? if $frame > 1
      end
    RUBY
    assert_equal ["true false", "false true"], assert_ran(play(frames: 3)).lines
  end

  def test_animate_needs_an_animation_system
    script <<~RUBY
      class Player
        def initialize; state_machine { state(:idle) { animate :idle } }; end
      end
      refuses("@animator", "@animations") { Player.new }
    RUBY
    assert_equal ["refused"], assert_ran(play).lines
  end

  def test_an_animator_given_only_its_columns_finds_square_frames_and_steps_at_its_fps
    script <<~RUBY
      def init
        @sprite = sprite(:sheet)
        @animator = Animator.new(@sprite, columns: 4)
        @animator.add(:run, frames: 3..6, fps: 6)
        @animator.play(:run)
      end
      def update(dt); show @sprite.source_rect if [1, 16, 26].include?(tick); end
    RUBY
    assert_equal ["[72, 0, 24, 24]", "[0, 24, 24, 24]", "[24, 24, 24, 24]"], assert_ran(play(frames: 26)).lines
  end

  def test_a_tween_lands_exactly_and_completes_once
    script <<~RUBY
      def init
        @t = Transform2D.new
        Tween.to(@t, :x, 10, duration: 0.5, ease: :out_back).on_complete { show @t.x == 10 }
      end
    RUBY
    assert_equal ["true"], assert_ran(play(frames: 40)).lines
  end

  def test_a_paused_scenes_timers_wait_and_an_unloaded_scenes_end
    script <<~RUBY
      class Game < Scene
        def init
          Timer.after(0.25) { show "rang", $frame > 30 }
          Timer.after(0.6) { puts "must not ring" }
        end
      end
      def init; SceneManager.load(Game.new); end
      def update(dt)
        SceneManager.push(Scene.new) if tick == 2
        SceneManager.pop if $frame == 22
        SceneManager.load(Scene.new) if $frame == 45
      end
    RUBY
    assert_equal ["rang true"], assert_ran(play(frames: 60)).lines
  end

  def test_data_written_is_there_in_the_next_run
    script <<~RUBY
      def init
        show File.exists?("saves/one.json", root: :data)
        File.write_json("saves/one.json", { level: 3, name: "Zoë" }, root: :data)
        save = File.read_json("saves/one.json", root: :data)
        show save["level"], save["name"]
      end
    RUBY
    assert_equal ["false", "3 Zoë", "true", "3 Zoë"], Array.new(2) { assert_ran(play).lines }.flatten
  end

  def test_assets_are_read_from_game_assets_and_cannot_be_written
    write "game/assets/level.txt", "meadow"
    script <<~RUBY
      puts File.read_text("level.txt", root: :assets)
      refuses { File.write_text("level.txt", "x", root: :assets) }
      puts File.read_text("level.txt", root: :assets)
    RUBY
    assert_equal %w[meadow refused meadow], assert_ran(play).lines
  end

  def test_storage_keeps_zero_text_and_distinct_keys
    script <<~RUBY
      show Storage.get(:lives, 3), Storage[:name], Storage.get(:Aa), Storage.get(:BB)
      Storage[:lives] = 0
      Storage[:name] = "Zoë"
      Storage[:Aa] = 1
      Storage[:BB] = 2
    RUBY
    assert_equal ["3 0 0 0", "0 Zoë 1 2"], Array.new(2) { assert_ran(play).lines }.flatten
  end
end
