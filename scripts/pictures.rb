# Draws the manual's diagrams into docs/images. Each is a `gmr test` file in scripts/pictures that
# plays out what it shows, with the platformer's assets.
#
#   ruby scripts/pictures.rb [NAME...]    draws them
#   ruby scripts/pictures.rb --check      fails if the engine would now draw one differently

require "fileutils"
require "tmpdir"

root = File.expand_path("..", __dir__)
gmr = ENV.fetch("GMR", "#{root}/build/release/gmr")
check = ARGV.delete("--check")
names = ARGV.empty? ? Dir.children("#{__dir__}/pictures").map { |file| file[/\w+/] } : ARGV

Dir.mktmpdir("gmr-pictures") do |folder|
  shots = "#{folder}/test/screenshots"
  FileUtils.mkdir_p(["#{folder}/game/scripts", shots])
  FileUtils.cp_r("#{root}/examples/platformer/game/assets", "#{folder}/game")
  FileUtils.cp("#{root}/docs/tutorial.md", "#{folder}/game/assets")
  FileUtils.touch("#{folder}/game/scripts/main.rb")
  FileUtils.cp("#{__dir__}/pictures/figure.rb", "#{folder}/test/test_helper.rb")
  (names - ["figure"]).each do |name|
    FileUtils.cp("#{__dir__}/pictures/#{name}.rb", "#{folder}/test/#{name}_test.rb")
  end
  FileUtils.cp(Dir["#{root}/docs/images/*.png"], shots) if check

  passed = system(gmr, "test", folder, *("--update" unless check))
  FileUtils.cp(Dir["#{shots}/*.png"], "#{root}/docs/images") unless check
  abort "Run `ruby scripts/pictures.rb`, and look at what has changed." if check && !passed
  exit passed == true
end
