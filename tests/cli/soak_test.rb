require_relative "helper"

# Each example plays random input. GMR_SOAK_FRAMES makes the run longer, and prints its memory.
class SoakTest < CliTest
  FRAMES = Integer(ENV.fetch("GMR_SOAK_FRAMES", 2000))
  KEYS = %w[left right up down w a s d space space enter enter escape z x left_shift].freeze
  # Prints how many objects are alive, twenty times.
  WATCH = <<~RUBY.freeze
    def System.quit; end
    Timer.every(#{FRAMES / 20 / 60.0}) do
      GC.start
      puts ObjectSpace.count_objects.then { |all| all[:TOTAL] - all[:FREE] }
    end
  RUBY

  def random_input
    random = Random.new(1)
    (1..FRAMES).step(3).flat_map do |frame|
      ["#{frame} key_#{%w[down up].sample(random: random)} #{KEYS.sample(random: random)}",
       "#{frame} mouse_move #{random.rand(1280)} #{random.rand(720)}",
       "#{frame} mouse_#{%w[down up].sample(random: random)} left"]
    end.join("\n") << "\n"
  end

  Dir[File.join(ROOT, "examples/*/game")].each do |game|
    name = File.basename(File.dirname(game))
    define_method("test_#{name}") do
      FileUtils.cp_r(game, folder)
      FileUtils.rm_rf(path("game/data"))
      script WATCH, "0_watch.rb"
      write "random.input", random_input
      objects = assert_ran(play(nil, "--input", "random.input", frames: FRAMES)).lines.map(&:to_i)
      puts "#{name}: #{objects.join(' ')}" if ENV.key?("GMR_SOAK_FRAMES")
      # A busy moment has many objects, so it is the quietest that shows a leak.
      early, late = objects.each_slice((objects.size + 1) / 2).map(&:min)
      assert_operator late, :<, early * (FRAMES < 20_000 ? 3 : 1.2)
    end
  end
end
