require "json"
require_relative "../../support/cli_case"

# What a save does to the scenes, state machines and sheets of a game that runs in a window.
class SceneReloadTest < CliTest
  # Counts the runs of the top level, and has `report` print a line a few frames after each.
  PRELUDE = <<~RUBY.freeze
    $runs = ($runs || 0) + 1
    def report(&block)
      run = $runs
      Timer.after(0.1) { puts "\#{run}: \#{block.call}" }
    end
  RUBY

  def launch(source)
    copy_assets
    script(PRELUDE + source)
    start(display, GMR, "run", out: path("out"), err: path("err"))
  end

  def save(source)
    script(PRELUDE + source)
  end

  def assert_prints(line, file = "out")
    wait_until(-> { "#{line.inspect} in:\n#{File.read(path('out'))}#{File.read(path('err'))}" }) do
      File.read(path(file)).include?(line)
    end
    pass
  end

  def test_the_stack_and_the_overlays_stay_and_hear_of_the_reload
    game = <<~RUBY
      $log ||= []
      class Named < Scene
        def initialize(name) = @name = name
        def init = $log << "init \#{@name}"
        def unload = $log << "unload \#{@name}"
        def reloaded = $log << "reloaded \#{@name}"
      end
      SceneManager.load(Named.new("play"))
      def init
        SceneManager.push(Named.new("menu")).add_overlay(Named.new("hud"))
        SceneManager.pop if System.reloading?
        report { $log.join(", ").tap { $log.clear } }
      end
    RUBY
    launch(game)
    assert_prints "1: init play, init menu, init hud\n"
    save("#{game}\n")
    assert_prints "2: reloaded play, reloaded menu, reloaded hud\n"
  end

  def test_without_a_stack_an_overlay_is_replaced_unless_it_was_stored
    game = <<~RUBY
      class Hud < Scene; end
      class Clock < Scene; end
      def init
        SceneManager.add_overlay(Hud.new)
        @clock ||= SceneManager.add_overlay(Clock.new)
        report { SceneManager.inspect }
      end
    RUBY
    launch(game)
    assert_prints "1: #<SceneManager stack: [], overlays: [Hud, Clock]>"
    save("#{game}\n")
    assert_prints "2: #<SceneManager stack: [], overlays: [Clock, Hud]>"
  end

  def test_a_scene_whose_init_raised_is_loaded_by_the_next_save
    game = <<~RUBY
      class Play < Scene
        def init = %s
      end
      SceneManager.load(Play.new).push(Scene.new)
      report { SceneManager.inspect }
    RUBY
    launch(format(game, 'raise("no level")'))
    assert_prints "no level", "err"
    save(format(game, "nil"))
    assert_prints "1: #<SceneManager stack: [Play, GMR::Scene], overlays: []>"
  end

  def test_a_machine_keeps_its_state_and_takes_its_new_transitions
    game = <<~RUBY
      def init
        @entered ||= []
        state_machine do
          state(:a) { on(:go, :b).enter { @entered << :a } }
          state(:b) { on(:go, :%s).enter { @entered << :b } }
          state(:c) { enter { @entered << :c } }
        end
        report { state_machine.trigger(:go) && @entered }
      end
    RUBY
    launch(format(game, "a"))
    assert_prints "1: [:a, :b]"
    save(format(game, "c"))
    assert_prints "2: [:a, :b, :c]"
  end

  def test_a_sheet_swaps_in_place_and_a_damaged_one_changes_nothing
    launch(<<~RUBY)
      hero = Animator.load("sheets/hero.json", Transform2D.new).play(:idle)
      hero[:idle].fps = 0
      Timer.every(0.1) { p [$runs, hero.names.size, hero.playing?, hero.sprite.source_rect.y] }
    RUBY
    assert_prints "[1, 5, true, 0.0]"
    sheet = JSON.parse(File.read(path("game/assets/sheets/hero.json"), encoding: "UTF-8"))
    write("game/assets/sheets/hero.json", '{"frames": []}')
    assert_prints "sheets/hero.json", "err"
    sheet["frames"].values.first["frame"]["y"] = 24
    sheet["meta"]["frameTags"][1..] = [{ name: "new", from: 1, to: 2 }]
    write("game/assets/sheets/hero.json", JSON.generate(sheet))
    assert_prints "[1, 2, true, 24.0]"
  end
end
