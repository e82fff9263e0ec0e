require_relative "../../support/cli_case"

class RunTest < CliTest
  def test_a_path_is_the_folder_or_game_or_one_script
    script "puts :a", "a.rb"
    script "puts :main"
    write "alone/one.rb", "require_relative 'two'\nputs File.read_text('note.txt', root: :assets)"
    write "alone/two.rb", "puts :two"
    write "alone/three.rb", "puts :three"
    write "alone/note.txt", "note"
    { "." => %w[a main], "game" => %w[a main], "game/" => %w[a main], "game/scripts/a.rb" => %w[a],
      "alone/one.rb" => %w[two note] }.each do |place, lines|
      assert_equal lines, assert_ran(play(nil, place)).lines
    end
  end

  def test_scripts_load_in_order_and_once
    %w[b.rb z.rb a/z.rb a/a/a.rb a/main.rb c/x.rb main.rb].each { |name| script "puts __FILE__[13..]", name }
    script "p require('c/x'), require_relative('c/x.rb'), require('set')", "a.rb"
    assert_equal %w[c/x.rb true false false b.rb z.rb a/main.rb a/z.rb a/a/a.rb main.rb], assert_ran(play).lines
  end

  def test_each_script_has_its_own_local_variables
    script "count = 1\n$reader = -> { count }", "a.rb"
    assert_equal %w[1], assert_ran(play("other = 2\ndef init; p $reader.call; end")).lines
  end

  def test_an_inherited_constant_comes_before_one_of_the_top_level
    assert_equal ["[2, 0]", "2", "1"], assert_ran(play(<<~RUBY)).lines
      SPEED = 1
      NONE = 0
      class Enemy; SPEED = 2; end
      class Swarm < Enemy
        include Enumerable
        def self.speed; SPEED; end
        def seen; [SPEED, NONE]; end
      end
      p Swarm.new.seen, Swarm.speed, [0, 1].count(0)
    RUBY
  end

  def test_a_missing_script_is_named_with_the_nearest
    script "", "player.rb"
    assert_match(/main.rb:1.*plyer.rb.*player.rb.*LoadError/, play("require 'plyer'").err)
  end

  def test_an_error_has_its_class_message_place_source_and_backtrace
    script "class Hero\n  def hit\n    helth\n  end\n  def health; end\nend", "hero.rb"
    result = play("def update(_dt)\n  Hero.new.hit\nend", frames: 5)
    assert_equal [1, ""], [result.status, result.out]
    assert_match(%r{\Agame/scripts/hero.rb:3: .*helth.*\(No\w+Error\)\n  3 \|     helth\nDid you mean health\?},
                 result.err)
    assert_equal 1, result.err.scan("from game/scripts/main.rb:2").size
  end

  def test_a_newcomers_mistakes_are_explained
    assert_includes play("def update\nend").err, "calls this as `update(dt)`"
    assert_includes play("class A < Scene\ndef draw(dt)\nend\nend\nSceneManager.load(A.new)").err, "as `draw`"
    refute_includes play("def update(_dt)\n1.succ(2)\nend").err, "calls this"
    assert_includes play("exit").err, "System.quit"
    script "class Boss < Enemy; end", "boss.rb"
    script "class EnemyShot; end", "bullets.rb"
    script "class Enemy\nend", "foes/enemy.rb"
    assert_includes play("").err, 'require "foes/enemy"'
  end

  def test_a_name_that_is_not_there_gets_advice
    { "@guards = []\n@gaurds.each { nil }" => "No other line has @gaurds. Did you mean @guards?",
      "Transform2D.new.position.x = 3" => "A Vec2 never changes",
      "File.read('notes.txt')" => "Did you mean read_bytes, read_json or read_text?",
      "def draw = UI.draw { toggle('Music', true) }" => "Did you mean ui.toggle",
      "Sequence.start { wait_until { true } }" => "Did you mean s.wait_until" }.each do |source, advice|
      assert_includes play(source).err, advice
    end
    refute_includes play("@guard = nil\n@guards = []\n@guard.draw").err, "Did you mean"
  end

  def test_a_translation_that_is_not_read_says_why
    write "game/assets/locales/english.json", '{ "play": "Play" }'
    assert_includes play("I18n.t(:play)").err, "the assets have no locales/en.json"
    write "game/assets/locales/en.json", %({\n  // the title screen\n  "play": "Play"\n})
    assert_includes play("I18n.t(:play)").err, "line 2, column 3: JSON has no comments"
  end

  def test_a_file_in_another_folder_is_offered
    write "game/assets/art/notes.txt", ""
    assert_includes play("File.read_text('notes.txt', root: :assets)").err, 'did you mean "art/notes.txt"?'
  end

  def test_errors_that_resist_being_shown_are_shown
    assert_includes play("class Odd < StandardError; def message; raise; end; end; raise Odd").err, "Odd"
    assert_includes play("System.heap_limit = 32 << 20; a = []; loop { a << ('x' * 9999) }").err, "limit"
    assert_operator play("def dive; dive; end; dive").err.lines.size, :<, 30
    assert_includes play("loop { nil }", "--frame-limit", 0.3).err, "endless loop"
  end

  def test_what_only_the_code_generator_refuses_has_its_line
    too_many_variables = Array.new(300) { |i| "v#{i} = 1" }.join("; ")
    assert_match(/main.rb:2: .*SyntaxError/, play("1\ndef many; #{too_many_variables}; end").err)
  end

  def test_quit_ends_after_the_frame_and_unloads_but_frames_just_stops
    source = "class A < Scene; def unload; puts :unload; end; end\nSceneManager.load(A.new)\n" \
             "def draw; puts :draw; end\n"
    assert_equal %w[draw], assert_ran(play(source)).lines
    assert_equal %w[draw unload], assert_ran(play("#{source}def update(_dt); System.quit; end", frames: 9)).lines
  end

  def test_dt_and_seed
    script "def update(dt); p dt, rand(1 << 40); end"
    plain = play.lines
    assert_equal [(1 / 60.0).to_s, plain], [plain[0], play(nil, "--seed", 0).lines]
    other = play(nil, "--seed", 1, "--dt", 0.02).lines
    assert_equal "0.02", other[0]
    refute_equal plain[1], other[1]
  end

  def test_a_wrong_call_exits_with_two_and_says_why
    assert_match(/not a game.*gmr new/m, gmr("run").err)
    script ""
    write "bad.txt", "1 key_down a\n2 key_dwn a\n"
    { %w[run nowhere] => "nowhere", %w[run --frames -1] => "--frames", %w[run --dt 0] => "--dt",
      %w[run --fast] => "--fast", %w[fly] => "fly", [] => "run",
      %w[run --headless --input bad.txt] => "bad.txt:2" }.each do |arguments, words|
      result = gmr(*arguments)
      assert_equal [2, ""], [result.status, result.out], arguments.inspect
      assert_includes result.err, words
    end
  end

  def test_a_machine_that_cannot_show_the_game_is_told_what_to_do
    script ""
    assert_includes gmr("run", env: { "DISPLAY" => nil, "WAYLAND_DISPLAY" => nil }).err, "--headless"
    no_gl = gmr("run", "--headless", env: { "SDL_EGL_LIBRARY" => "none", "SDL_OPENGL_LIBRARY" => "none" })
    assert_match(/OpenGL 3.3.*driver/m, no_gl.err)
  end

  def test_the_profile_names_the_hottest_method_first
    result = assert_ran play(<<~RUBY, "--profile", frames: 20)
      class Mill
        def grind; i = 0; i += 1 while i < 2_000_000; end
      end
      def update(_dt); Mill.new.grind; end
    RUBY
    assert_empty result.out
    assert_match(%r{own  total\n.*%  Mill#grind  game/scripts/main.rb:2\n}, result.err)
    assert_includes result.err, "update  game/scripts/main.rb:4"
  end

  def test_sprites_that_are_made_and_dropped_leave_memory_flat
    copy_assets
    result = play(<<~RUBY, frames: 600)
      def update(_dt)
        1000.times { Sprite.new(Texture.load("red.png"), Transform2D.new) }
        puts System.stats[:transforms]
      end
    RUBY
    early, late = assert_ran(result).lines.map(&:to_i).each_slice(300).map(&:max)
    assert_operator late, :<=, early * 1.2
  end
end
