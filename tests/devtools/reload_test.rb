require_relative "../support/live_game"

class ReloadTest < LiveGameTest
  MAIN = <<~RUBY.freeze
    def init
      @inits = (@inits || 0) + 1
      @hero ||= Hero.new
    end

    def update(_dt)
      probe
    end
  RUBY

  def hero(body)
    "class Hero\n#{body}\nend\n"
  end

  def launch_with_hero(body, *arguments)
    script MAIN
    script hero(body), "hero.rb"
    launch(*arguments)
    assert_equal "1", ask("@inits")
  end

  def test_links_that_lead_in_a_circle_are_not_followed
    script MAIN
    %w[a b c].each { |name| File.symlink(".", path("game/scripts/#{name}")) }
    launch_with_hero "def speed; 1; end"
    reloading { script hero("def speed; 2; end"), "hero.rb" }
    assert_equal "2", ask("@hero.speed")
  end

  def test_methods_change_and_go_while_objects_live_on
    launch_with_hero "attr_accessor :gold\ndef speed; 1; end\ndef old; end\ndef self.older; end"
    ask "@hero.gold = 7"
    reloading { script hero("attr_reader :gold\ndef speed; 2; end"), "hero.rb" }
    assert_equal "[2, 7, 2]", ask("[@hero.speed, @hero.gold, @inits]")
    assert_equal "[false, false, false]",
                 ask("[@hero.respond_to?(:old), @hero.respond_to?(:gold=), Hero.respond_to?(:older)]")
    assert_empty err
  end

  def test_every_way_of_saving_reloads
    launch_with_hero "def speed; 0; end"
    file = path("game/scripts/hero.rb")
    File.write("#{file}.tmp", hero("def speed; 1; end"))
    File.rename("#{file}.tmp", file)
    assert_becomes 1, "@hero.speed"

    File.delete(file)
    File.write(file, hero("def speed; 2; end"))
    assert_becomes 2, "@hero.speed"

    script "FAST = 3", "a/deep/folder/fast.rb"
    script hero("def speed; FAST; end"), "hero.rb"
    assert_becomes true, "Object.const_defined?(:FAST) && @hero.speed == 3"

    inits = ask("@inits")
    %w[.hero.rb.swp hero.rb~ #hero.rb# .#hero.rb hero.rb.bak].each { |name| script "oops(", name }
    frame = ask("Time.frame").to_i
    assert_becomes true, "Time.frame > #{frame + 20}"
    assert_equal inits, ask("@inits")
    assert_empty err
  end

  def test_constants_structs_and_wrapped_methods_reload_as_a_cold_start_would_have_them
    script "BASE = 2", "a.rb"
    script <<~RUBY, "b.rb"
      DOUBLE = BASE * 2
      class Spot < Struct.new(:x); end
      Pair = Struct.new(:a) { def twice; a * 2; end }
      Kept ||= Struct.new(:a)
      class Array
        alias plain_first first
        def first(*count); $wraps += 1; plain_first(*count); end
      end
      $wraps = 0
    RUBY
    launch_with_hero ""
    ask "@things = [Spot.new(1), Pair.new(2), Kept.new(3)]"
    reloading { script "BASE = 5", "a.rb" }
    reloading { script "BASE = 6", "a.rb" }
    assert_equal "[12, 1, 4, 3, 4]", ask("[DOUBLE, @things[0].x, @things[1].twice, @things[2].a, Kept.new(4).a]")
    assert_equal "1", ask("$wraps = 0; [1].first; $wraps")
    assert_empty err
  end

  def test_living_structs_follow_their_constant_to_its_new_class
    shapes = "Cell = Data.define(:x)\nmodule Foes\nBat = Struct.new(%s) { def speed; %d; end }\nend"
    script format(shapes, ":hp, :x", 1), "a.rb"
    launch_with_hero ""
    ask "@grid = (1..40).to_h { |x| [Cell.new(x), x] }; @bat = Foes::Bat.new(3, 4)"
    reloading { script format(shapes, ":x, :y, :hp", 2), "a.rb" }
    assert_equal "[7, true, true, 2, [4, nil, 3]]",
                 ask("[@grid[Cell.new(7)], @grid.keys[0].frozen?, Foes::Bat === @bat, @bat.speed, @bat.to_a]")
  end

  def test_a_syntax_error_applies_nothing_and_the_game_runs_on
    launch_with_hero "def speed; 1; end"
    script "class Hero\n  def speed; 2 +* ); end\nend\n", "hero.rb"
    assert_reports "game/scripts/hero.rb:2"
    assert_equal '[1, false, "SyntaxError"]',
                 ask("[@hero.speed, System.in_error_state?, System.last_error[:class]]")
    script hero("def speed; 3; end"), "hero.rb"
    assert_becomes [3, nil], "[@hero.speed, System.last_error]"
  end

  def test_errors_pause_the_game_until_the_next_save
    launch_with_hero "attr_accessor :gold"
    ask "@hero.gold = 7"
    script "#{MAIN}\nraise 'at the top'"
    assert_reports "at the top"
    script MAIN.sub("probe", "probe\n  @hero.glod")
    assert_reports "Did you mean gold?"
    script MAIN
    assert_becomes [7, false], "[@hero.gold, System.in_error_state?]"
    assert_equal 1, err.scan("glod'").size
  end

  def test_a_game_that_never_started_starts_at_the_save_that_mends_it
    script "def init(\n"
    launch
    assert_reports "SyntaxError"
    script "#{MAIN}class Hero; end"
    assert_becomes 1, "@inits"
  end

  def test_a_first_init_that_fails_leaves_nothing_behind
    game = "def init\n@left ||= %d\n@fresh = !System.reloading?\n%s\nend\ndef update(_dt); probe; end"
    script format(game, 1, "raise 'half way'")
    launch
    assert_reports "half way"
    script format(game, 2, "")
    assert_equal "[2, true]", ask("[@left, @fresh]")
  end

  def test_a_variable_that_older_objects_lack_is_explained_and_f5_restarts
    launch_with_hero "def initialize; @hp = 3; end\ndef tick; end"
    script hero("def initialize; @hp = 3; @mana = 1; end\ndef tick\n@mana += 1\nend"), "hero.rb"
    script MAIN.sub("probe", "@hero.tick\n  probe")
    assert_reports "@mana was added to `initialize` by a reload"
    press "F5"
    assert_becomes 1, "@inits"
  end

  def test_an_endless_loop_is_stopped_and_mended
    launch_with_hero "", "--frame-limit", 2
    script MAIN.sub("probe", "loop { begin; Math.sqrt(2); rescue; end }")
    assert_reports "FrameTimeout"
    assert_includes err, "main.rb:7"
    script MAIN
    assert_becomes false, "System.in_error_state?"
  end

  def test_assets_swap_in_place_without_init
    copy_assets
    FileUtils.cp(Dir[File.join(ASSETS, "fonts/*.ttf")].min, path("game/assets/text.ttf"))
    launch_with_hero ""
    ask '@image = Texture.load("red.png"); @font = Font.load("text.ttf"); @song = Audio::Music.load("calm.wav")'
    glyphs = ask("@font.glyph_count")

    write "game/assets/red.png", "not an image"
    assert_reports "red.png"
    assert_equal "24", ask("@image.width")
    FileUtils.cp(path("game/assets/sheet.png"), path("game/assets/red.png"))
    FileUtils.cp(Dir[File.join(ASSETS, "fonts/*.ttf")].max, path("game/assets/text.ttf"))
    FileUtils.cp(path("game/assets/beep.wav"), path("game/assets/calm.wav"))
    assert_becomes [96, true, 0.1, nil],
                   "[@image.width, @font.glyph_count != #{glyphs}, @song.length.round(2), System.last_error]"
    assert_equal "1", ask("@inits")
  end

  def test_closing_a_paused_game_exits_with_an_error
    script "def update(_dt); raise 'broken'; end"
    launch "--frames", 3, "--screenshot", "error.png"
    assert_equal 1, exit_status
    assert_equal [22, 24, 32], Picture.new(path("error.png"))[2, 2]
  end
end
