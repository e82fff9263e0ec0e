require "json"
require_relative "../../support/cli_case"

class ExportTest < CliTest
  BUILD = File.dirname(GMR)

  # Its error names all that a replay must get right.
  CRASHING_GAME = <<~'RUBY'.freeze
    def init
      @facts = [Storage.increment(:starts), Time.now.to_s, System.platform, Window.width, Console.enabled?]
      @balls = Array.new(40) { Transform2D.new(x: rand(100), y: rand) }
    end

    def update(dt)
      @balls.each { |ball| ball.x += Math.sin(ball.y += dt) * rand }
      puts "playing" if Time.frame == 61
      raise "lost #{@facts.join(' ')} #{Time.frame} #{@balls.sum(&:x)}" if Input.key_pressed?(:q)
    end
  RUBY

  def assert_replays(error, recording)
    assert_match(/checksum/, File.read(recording))
    replay = gmr("run", "--headless", "--input", recording)
    assert_equal [1, error], [replay.status, replay.err[/lost .*/]]
    refute_includes replay.err, "differs"
    refute_path_exists path("game/data")
  end

  # The one game that every target must play alike: it counts its starts, and rolls seeded dice.
  def make_counter_game(**info)
    write("game/game.json", JSON.generate({ title: "Counter" }.merge(info)))
    write("game/assets/wörter/gruß.txt", "grüß dich")
    script("module Dice\n  def self.roll\n    [rand(1000), rand(2**40), rand]\n  end\nend\n",
           "lib/dice.rb")
    script(<<~RUBY)
      def init
        Storage.increment(:starts)
        srand(42)
        puts "start \#{Storage.get(:starts)}"
        puts "dice \#{Dice.roll} \#{(1..9).to_a.shuffle} \#{Mathf.random_float}"
        puts File.read_text("wörter/gruß.txt", root: :assets)
        puts [System.platform, System.build_type, System.compiled_scripts?].join(" ")
      end

      def draw
        Graphics.clear([10, 120, 200])
        System.quit if Time.frame == 3
      end
    RUBY
  end

  # What the counter game prints, with the dice as `gmr run` rolls them.
  def counter_lines(start, platform)
    @dice ||= assert_ran(play).lines.grep(/^dice /).fetch(0)
    ["start #{start}", @dice, "grüß dich", "#{platform} release true"]
  end

  def export(target, output = "out", *arguments)
    assert_ran gmr("export", target, "-o", output, *arguments)
  end

  def files_in(name)
    Dir.glob("**/*", base: path(name)).select { |file| File.file?(path("#{name}/#{file}")) }.sort
  end

  # Runs a program to its end, from a folder that has nothing to do with it.
  def launch(*command, env: {}, **options)
    out, err, status = Open3.capture3(env, "timeout", (PATIENCE * 3).to_s, *command,
                                      chdir: "/", **options)
    Result.new(out.force_encoding("UTF-8"), err.force_encoding("UTF-8"), status.exitstatus)
  end

  def unpack(archive, into)
    FileUtils.mkdir_p(path(into))
    assert system("cmake", "-E", "tar", "xf", path(archive), chdir: path(into)), "unpacking failed"
  end
end
