require "json"
require_relative "../../support/cli_case"

class NewTest < CliTest
  def test_a_new_game_runs_and_passes_its_tests
    assert_ran gmr("new", "Zoë's game")
    assert_ran play(nil, "Zoë's game", frames: 3)
    assert_equal "5 passed, 0 failed", assert_ran(gmr("test", "Zoë's game")).lines.last
    %w[.gitignore Steepfile sig/gmr/transform.rbs game/assets]
      .each { |name| assert_path_exists path("Zoë's game/#{name}") }
  end

  def test_every_example_is_a_template_that_is_strict_and_antialiased
    Dir[File.join(ROOT, "{examples,templates}/*/game")].each do |game|
      name = File.basename(File.dirname(game))
      assert_ran gmr("new", name, "--template", name)
      write "#{name}/game/scripts/0_probe.rb", 'Timer.after(0.01) { puts "antialias " + Graphics.antialias.to_s }'
      assert_includes assert_ran(play(nil, name, frames: 3)).lines, "antialias true", name
      assert_equal true, JSON.parse(File.read(path("#{name}/game/game.json")))["strict"], name
    end
    assert_match(/tnaks.*basic.*tanks/, gmr("new", "x", "--template", "tnaks").err)
  end

  def test_an_editor_is_given_every_class_and_method
    assert_ran gmr("new", "mine")
    assert_equal Dir["#{ROOT}/src/**/*.rbs"].map { |file| File.basename(file) }.sort,
                 Dir.glob("*.rbs", base: path("mine/sig/gmr")).sort
    stubs = File.read(path("mine/sig/gmr/stubs.rb"))
    RubyVM::InstructionSequence.compile(stubs)
    assert_includes stubs, "def self.every(seconds, unscaled: false, &block); end"
    assert_match(/^class UI::Builder\n  # Sets its children.*\n  def column\(gap: 0, /, stubs)
  end

  def test_it_never_overwrites
    write "mine/.gitignore", "mine"
    result = gmr("new", "mine")
    assert_equal [2, ["mine/.gitignore"]], [result.status, Dir.glob("mine/{*,.git*}", base: folder)]
    assert_equal "mine", File.read(path("mine/.gitignore"))
  end
end
