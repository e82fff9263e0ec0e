require_relative "../../support/cli_case"

class NewTest < CliTest
  def test_a_new_game_runs_and_passes_its_tests
    assert_ran gmr("new", "Zoë's game")
    assert_ran play(nil, "Zoë's game", frames: 3)
    assert_equal "2 passed, 0 failed", assert_ran(gmr("test", "Zoë's game")).lines.last
    %w[.gitignore Steepfile sig/gmr/transform.rbs game/assets]
      .each { |name| assert_path_exists path("Zoë's game/#{name}") }
  end

  def test_every_example_is_a_template
    Dir[File.join(ROOT, "examples/*/game")].map { |game| File.basename(File.dirname(game)) }.each do |name|
      assert_ran gmr("new", name, "--template", name)
      assert_ran play(nil, name, frames: 3)
    end
    assert_match(/tnaks.*basic.*tanks/, gmr("new", "x", "--template", "tnaks").err)
  end

  def test_it_never_overwrites
    write "mine/.gitignore", "mine"
    result = gmr("new", "mine")
    assert_equal [2, ["mine/.gitignore"]], [result.status, Dir.glob("mine/{*,.git*}", base: folder)]
    assert_equal "mine", File.read(path("mine/.gitignore"))
  end
end
