require_relative "helper"

class PackageTest < ExportTest
  def broken_links(root)
    Dir.glob("#{root}/**/README.md").flat_map do |page|
      targets = File.read(page).scan(/\]\(([^):#]+)\)/).flatten
      targets.reject { |target| File.exist?(File.expand_path(target, File.dirname(page))) }
    end
  end

  def test_the_tarball_makes_runs_and_exports_a_game_wherever_it_lies
    assert_ran launch("cpack", "--config", "#{BUILD}/CPackConfig.cmake", "-G", "TGZ", "-B", folder)
    unpack(Dir.glob("gmr-*.tar.gz", base: folder).fetch(0), "über all")
    tool = Dir.glob(path("über all/*/bin/gmr")).fetch(0)
    assert_empty files_in("über all").grep(%r{/game/data/})
    assert_empty broken_links(path("über all"))

    assert_ran launch(tool, "new", path("mine"))
    assert_ran launch(tool, "run", path("mine"), "--headless", "--frames", "3")
    assert_ran launch(tool, "test", path("mine"))
    targets = Dir.children(File.expand_path("../../share/gmr/runtimes", tool))
    targets.each { |target| assert_ran launch(tool, "export", target, path("mine")) }
    return unless RUBY_PLATFORM.include?("linux")

    program = Dir.glob(path("mine/dist/linux/*")).find { |file| File.stat(file).mode == 0o100755 }
    assert_ran launch(program, "--headless", "--frames", "3")
  end
end
