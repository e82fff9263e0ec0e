require_relative "../support/live_game"

# What a callback makes is replaced with the thing whose callback it is. Each game counts its ticks by
# name, 10 a second, so a name that is heard twice in a tenth of a second has doubled.
class ReloadOriginsTest < LiveGameTest
  GAME = <<~RUBY.freeze
    $ticks ||= Hash.new(0)
    def tick(name); Timer.every(0.1) { $ticks[name] += 1 }; end
    def wave; Timer.after(0.1) { $ticks[:wave] += 1; wave }; end

    class Spawner
      def initialize(name); @name = name; schedule; end
      def schedule; Timer.after(0.1) { $ticks[@name] += 1; schedule }; end
    end

    class Player
      def initialize; Timer.every(0.1) { $ticks[:initialize] += 1 }; end
      def setup; Timer.every(0.1) { $ticks[:setup] += 1 }; end
      def wake; Timer.every(0.1) { $ticks[:woken] += 1 }; end
    end

    def init
      wave
      @replaced = Spawner.new(:replaced)
      @kept ||= Spawner.new(:kept)
      (@player ||= Player.new).setup
      Timer.after(0.2) { tick(:delayed) }
      Timer.after(0.2) { @player.wake }
      Timer.after(0.2) { @stored = tick(:stored) }
      Timer.after(0.2) { @late = Spawner.new(:late) }
      Timer.after(0.2) { @once ||= tick(:once) }
      @intro ||= Timer.after(0.2) { Spawner.new(:after_kept_timer) }
      Tween.to(Transform2D.new, :x, 1, duration: 0.1).on_complete { tick(:tweened) }
      Sequence.start { |s| loop { s.await(Sequence.start { |inner| inner.wait(0.1) }) && $ticks[:sequence] += 1 } }
      Sequence.start { |s| s.wait(0.2) && tick(:scripted) }
      @story ||= Sequence.start { |s| loop { s.wait(0.1) && $ticks[:story] += 1 } }
      Input.map(:go, :space)
      Input.on(:go) { tick(:pressed) }
      @ready = false
      Timer.after(0.3) { @ready = true }
    end

    def update(_dt)
      probe
      @counted = $ticks.dup if @count_until == Time.frame
    end
  RUBY

  def test_each_thing_ticks_once_after_three_reloads
    script GAME
    launch "--dt", 0.02
    assert_becomes true, "@ready"
    press "space"
    3.times do |count|
      reloading { script "#{GAME}# #{count}" }
      assert_becomes true, "@ready"
    end
    ask "$ticks.clear; @count_until = Time.frame + 50"
    names = %i[after_kept_timer delayed initialize kept late once pressed replaced
               scripted sequence setup stored story tweened wave woken]
    assert_becomes names.map { |name| [name, 10] }, "@counted&.sort"
    assert_empty err
  end

  def test_a_watch_hears_of_its_file_once_however_often_the_game_has_reloaded
    copy_assets
    game = <<~RUBY
      $heard ||= []
      File.watch("texts") { |path| $heard << File.read_text(path, root: :assets) }
      File.watch("note.txt", root: :data) { $heard << :note }
      (@level ||= Level.load("maps/room.tmx")).on_reload { |level| $heard << level.objects.size }
      def update(_dt); probe; end
    RUBY
    script game
    launch
    reloading { script "#{game}# again" }
    write "game/assets/texts/a.txt", "hello"
    assert_becomes ["hello"], "$heard"
    write "game/data/note.txt", "x"
    assert_becomes ["hello", :note], "$heard"
    write "game/assets/maps/room.tmx", File.read("#{ASSETS}/maps/room.tmx").sub(/<object id="2".*/, "")
    assert_becomes ["hello", :note, 5], "$heard"
  end
end
