require "json"

# Makes a recording of each example, and of two games that only compute, with a script that hashes what
# happens. Every platform must reach the hashes in fixtures/results.json. After changing how an example
# plays, write them again with GMR_UPDATE_RESULTS=1 and the test engine.same_result.
module SameResult
  RESULTS = File.join(__dir__, "fixtures/results.json")
  EXAMPLES = Dir.glob("*/game", base: File.expand_path("../../examples", __dir__)).map { |game| File.dirname(game) }
  COMPUTING = %w[maths pile].freeze
  GAMES = [*COMPUTING, *EXAMPLES.sort].freeze
  FRAMES = 1200
  KEYS = %w[left right right up down w a s d d space space enter z x].freeze

  def expected_result(game)
    JSON.parse(File.read(RESULTS)).fetch(game)
  end

  # Leaves the game in the folder, and its recording in game/assets/played.input.
  def record(game)
    if COMPUTING.include?(game)
      script(fixture("#{game}.rb"))
    else
      FileUtils.cp_r(File.join(CliTest::ROOT, "examples", game, "game"),
                     folder)
    end
    script "LAST_FRAME = #{FRAMES}\n#{fixture('checksum.rb')}", "0_checksum.rb"
    write "random.input", random_input
    FileUtils.rm_rf(path("game/data"))
    result = result_in(assert_ran(play(nil, "--input", "random.input", "--record", "played.input", frames: FRAMES)).out)
    write "game/assets/played.input", File.read(path("played.input"))
    FileUtils.rm_rf(path("game/data"))
    result
  end

  def result_in(output)
    output[/^RESULT (\S+ \S+)/, 1]
  end

  private

  def fixture(name)
    File.read(File.join(__dir__, "fixtures", name))
  end

  def random_input
    random = Random.new(2)
    (1..FRAMES).map do |frame|
      key = "#{frame} key_#{%w[down up].sample(random: random)} #{KEYS.sample(random: random)}\n"
      mouse = "#{frame} mouse_move #{random.rand(800)} #{random.rand(600)}\n"
      "#{frame} dt 0.0#{random.rand(140..190)}\n#{frame.even? ? key : mouse}"
    end.join
  end
end
