require_relative "../support/cli_case"
require_relative "../support/same_result"

# tests/apps/export plays the same recordings under wine and in a browser.
class SameResultTest < CliTest
  include SameResult

  # Makes glibc choose the code that it has for an older CPU.
  NO_FMA = { "GLIBC_TUNABLES" => "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2" }.freeze

  GAMES.each do |game|
    define_method("test_#{game}") do
      result = record(game)
      update_result(game, result) if ENV.key?("GMR_UPDATE_RESULTS")
      assert_equal expected_result(game), result
      { "off" => NO_FMA, "always" => {} }.each do |mode, env|
        replay = gmr("run", "--headless", "--input", "played.input", "--jit", mode, env: env)
        assert_equal expected_result(game), result_in(assert_ran(replay).out), "--jit #{mode}"
        refute_includes replay.err, "differs"
      end
    end
  end

  def update_result(game, result)
    results = JSON.parse(File.read(RESULTS)).merge(game => result)
    File.write(RESULTS, "#{JSON.pretty_generate(results.sort.to_h)}\n")
  end
end
