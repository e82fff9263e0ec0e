require_relative "../support/cli_case"

# Runs each game's own tests of touch on a screen with a notch, and checks the menus on their way.
class PhoneTest < CliTest
  Dir.glob("#{ROOT}/{examples,templates}/*/game").sort.map { |game| File.dirname(game) }.each do |project|
    define_method("test_#{File.basename(project)}") do
      %w[game test].each { |part| FileUtils.cp_r(File.join(project, part), folder) }
      File.write(path("test/test_helper.rb"), File.read(File.join(__dir__, "fixtures/phone.rb")), mode: "a")
      # The square screen has no notch, and no less room than the others.
      lines = %w[390 844].flat_map { |width| assert_ran(gmr("test", "--only", "at #{width} by")).lines }
      assert_equal ["1 passed, 0 failed"] * 2, lines.grep(/passed/)
      assert_operator lines.count("audited"), :>=, 6
    end
  end
end
