require_relative "../support/cli_case"

# Each example plays random input, and is sent back to its first scene at the end of each round. What
# is alive there must stop growing. GMR_SOAK_FRAMES makes the run longer, and prints the counts.
class SoakTest < CliTest
  FRAMES = Integer(ENV.fetch("GMR_SOAK_FRAMES", 3200))
  ROUNDS = 8
  KEYS = %w[left right up down w a s d space space enter enter escape z x left_shift].freeze
  # What a game may load or remember for the first time in a late round, such as a sound.
  SLACK = { objects: 25, transforms: 0, areas: 0 }.freeze
  WATCH = <<~RUBY.freeze
    def System.quit; end

    # A language is read when it is first used, which could be in any round.
    [*I18n.locales, I18n.locale].each do |tag|
      I18n.locale = tag
      I18n.exists?("title")
    end

    def on_resize(_width, _height)
      $first_scene ||= SceneManager.current.class
      srand(1)
      SceneManager.load($first_scene.new)
      Timer.after(0.01) { print_counts } # the last scene is held until its frame has ended
    end

    def print_counts
      2.times { GC.start }
      objects = ObjectSpace.count_objects.then { |all| all[:TOTAL] - all[:FREE] }
      puts [objects, *System.stats.values_at(:transforms, :areas)].join(" ")
    end
  RUBY

  # A resize ends each round, since nothing that the game does can stop or delay one.
  def random_input
    random = Random.new(1)
    (1..FRAMES).map do |frame|
      round, within = frame.divmod(FRAMES / ROUNDS)
      within = 0 if frame == 1
      case within % 3 + (within == 0 ? 3 : 0)
      when 0 then "#{frame} key_#{%w[down up].sample(random: random)} #{KEYS.sample(random: random)}\n"
      when 1 then "#{frame} mouse_move #{random.rand(1280)} #{random.rand(720)}\n"
      when 2 then "#{frame} mouse_#{%w[down up].sample(random: random)} left\n"
      else "#{frame} resize #{1001 + (round % 2)} 600\n"
      end
    end.join
  end

  # The names of the counts that are higher after the last round than after any of the first half.
  def growing_in(example, more_code = "")
    FileUtils.cp_r(File.join(ROOT, "examples", example, "game"), folder)
    FileUtils.rm_rf(path("game/data"))
    script WATCH + more_code, "0_watch.rb"
    write "random.input", random_input
    lines = assert_ran(play(nil, "--input", "random.input", frames: FRAMES + 1)).lines.last(ROUNDS)
    assert_equal ROUNDS, lines.size
    counts = SLACK.keys.zip(lines.map { |line| line.split.map { |word| Integer(word) } }.transpose).to_h
    puts "#{example}: #{counts}" if ENV.key?("GMR_SOAK_FRAMES")
    counts.select { |name, all| all.last > all.first(ROUNDS / 2).max + SLACK[name] }.keys
  end

  Dir.glob("*/game", base: File.join(ROOT, "examples")).map { |game| File.dirname(game) }.each do |example|
    define_method("test_#{example}") { assert_empty growing_in(example) }
  end

  def test_a_slow_leak_is_found
    assert_equal %i[objects transforms], growing_in("shooter", "Timer.every(0.2) { ($kept ||= []) << Transform2D.new }")
  end
end
