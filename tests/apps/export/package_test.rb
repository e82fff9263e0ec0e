require_relative "helper"

class PackageTest < ExportTest
  TEMPLATES = Dir["#{ROOT}/{templates,examples}/*/game"].map { |game| File.basename(File.dirname(game)) }.sort
  # The examples' own tests are slow, and CI runs them in the checkout. `./dev test deep` sets this.
  TESTED = ENV["GMR_PACKAGE_TESTS_ALL"] ? TEMPLATES : %w[basic]

  def broken_links(root)
    Dir.glob("#{root}/**/*.md").flat_map do |page|
      targets = File.read(page).gsub(/^```.*?^```$|`[^`]*`/m, "").scan(/\]\(([^):#]+)\)/).flatten
      targets.reject { |target| File.exist?(File.expand_path(target, File.dirname(page))) }
    end
  end

  def test_the_tarball_makes_runs_and_exports_every_template_wherever_it_lies
    assert_ran launch("cpack", "--config", "#{BUILD}/CPackConfig.cmake", "-G", "TGZ", "-B", folder)
    unpack(Dir.glob("gmr-*.tar.gz", base: folder).fetch(0), "über all")
    root = Dir.glob(path("über all/*")).fetch(0)
    assert_empty files_in("über all").grep(%r{/game/data/})
    assert_has_the_manual_and_licences root

    targets = Dir.children("#{root}/share/gmr/runtimes")
    refute_empty targets
    TEMPLATES.each { |name| assert_makes_a_game "#{root}/bin/gmr", name, targets }
  end

  def assert_has_the_manual_and_licences(root)
    manual = %w[README.md LICENSE] + Dir.glob("docs/**/*.*", base: ROOT)
    assert_empty(manual.reject { |file| File.exist?("#{root}/share/gmr/#{file}") })
    assert_empty broken_links(root)
    notices = File.read("#{root}/share/doc/gmr/copyright").scrub.downcase
    assert_empty(%w[mruby sdl box2d cli11 cppdap cgif].reject { |library| notices.include?(library) })
  end

  def assert_makes_a_game(tool, name, targets)
    game = path(name)
    assert_ran launch(tool, "new", game, "--template", name)
    assert_path_exists "#{game}/sig/gmr/stubs.rb"
    assert_ran launch(tool, "run", game, "--headless", "--frames", "3")
    assert_ran launch(tool, "test", game) if TESTED.include?(name)
    targets.each do |target|
      assert_ran launch(tool, "export", target, game)
      refute_empty Dir.glob("dist/#{target}/**/LICENSES.txt", base: game)
    end
    return unless RUBY_PLATFORM.include?("linux")

    program = Dir.glob("#{game}/dist/linux/*").find { |file| File.stat(file).mode == 0o100755 }
    assert_ran launch(program, "--headless", "--frames", "3")
  end
end
