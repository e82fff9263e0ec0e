# Turns the test that plays examples/rpg to its end into a recording, which any platform can replay.
module Playthrough
  ENDING = /^ENDING .*/.freeze
  # Prints the test's input as the lines of an input script.
  SPY = <<~'RUBY'.freeze
    TestCase.prepend(Module.new do
      def send_input(line)
        puts "INPUT #{Time.frame + 1} #{line}"
        super
      end
    end)
    teardown { puts "FRAMES #{Time.frame}" }
  RUBY
  REPORT = <<~'RUBY'.freeze
    class Ending
      def init
        puts "ENDING #{Time.frame} #{@adventure.to_json}"
      end
    end
  RUBY

  # Leaves the game in the folder, and its recording in game/assets/played.input. Returns the line that
  # the game prints when it is won.
  def record_playthrough
    %w[game test].each { |part| FileUtils.cp_r(File.join(CliTest::ROOT, "examples/rpg", part), folder) }
    FileUtils.rm_rf(path("game/data"))
    script "require \"scenes/ending\"\n#{REPORT}", "report.rb"
    File.write(path("test/test_helper.rb"), SPY, mode: "a")
    tested = assert_ran(gmr("test", "--only", "playthrough")).out
    write "pad.input", ["1 dt 0.05", "1 resize 320 180", *tested.scan(/^INPUT (.*)/).flatten, ""].join("\n")
    frames = Integer(tested[/^FRAMES (\d+)/, 1])
    played = assert_ran(play(nil, "--input", "pad.input", "--record", "played.input", frames: frames)).out
    write "game/assets/played.input", File.read(path("played.input"))
    assert_match ENDING, played
    assert_equal tested[ENDING], played[ENDING]
    played[ENDING]
  end
end
