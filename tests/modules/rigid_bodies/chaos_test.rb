require_relative "../../support/cli_case"

# Debug and sanitizer builds have Box2D's asserts, so there this also shows that none can be reached.
# GMR_CHAOS_SEEDS plays more games.
class RigidChaosTest < CliTest
  SEEDS = Integer(ENV.fetch("GMR_CHAOS_SEEDS", 3))

  def play_chaos(seed, wild, *options)
    script "WILD = #{wild}\n#{File.read(File.join(__dir__, 'fixtures/chaos.rb'))}"
    write "chaos.input", "1 seed #{seed}\n1 dt #{[1 / 60.0, 0.007, 0.04][seed % 3]}\n"
    # A body that is thousands of metres long and spins makes Box2D's steps slow.
    result = play(nil, "--input", "chaos.input", "--frame-limit", "0", *options, frames: 400)
    assert_equal 0, result.status, "seed #{seed} with #{wild} wild: #{result.err}"
    result.lines
  end

  def test_absurd_numbers_break_nothing
    copy_assets
    (1..SEEDS).to_a.product([0.02, 0.3]).each { |seed, wild| assert_equal 4, play_chaos(seed, wild).size }
  end

  def test_the_result_does_not_depend_on_the_collector
    copy_assets
    (1..SEEDS).each do |seed|
      usual = play_chaos(seed, 0)
      assert_operator usual.last.to_i, :>, 5
      assert_equal usual, play_chaos(seed, 0, "--collector", "steps")
    end
  end
end
