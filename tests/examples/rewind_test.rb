require_relative "../support/cli_case"

# Plays each example with random keys, goes to 20 random frames of that, and finds the state and the
# picture that it had there. GMR_REWIND_FRAMES makes the run longer.
class RewindTest < CliTest
  FRAMES = Integer(ENV.fetch("GMR_REWIND_FRAMES", 100))

  Dir.glob("#{ROOT}/examples/*/game").sort.each do |game|
    define_method("test_#{File.basename(File.dirname(game))}") do
      FileUtils.cp_r(game, folder)
      write "test/rewind_test.rb", "FRAMES = #{FRAMES}\n#{File.read(File.join(__dir__, 'fixtures/rewind.rb'))}"
      assert_equal "1 passed, 0 failed", assert_ran(gmr("test")).lines.last
    end
  end
end
