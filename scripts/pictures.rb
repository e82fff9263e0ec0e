# Draws the manual's diagrams into docs/images. Each is a `gmr test` file in scripts/pictures that
# plays out what it shows, with the platformer's assets.
#
#   ruby scripts/pictures.rb [NAME...]    draws them
#   ruby scripts/pictures.rb --check      fails if the engine would now draw one differently
#   ruby scripts/pictures.rb --examples   takes the examples' pictures

require "fileutils"
require "tmpdir"

root = File.expand_path("..", __dir__)
gmr = ENV.fetch("GMR", "#{root}/build/release/gmr")

if ARGV.delete("--examples")
  Dir.glob("#{__dir__}/pictures/examples/*.rb").sort.each do |script|
    name = File.basename(script, ".rb")
    Dir.mktmpdir("gmr-pictures") do |folder|
      FileUtils.cp_r(Dir["#{root}/examples/#{name}/{game,test}"], folder)
      FileUtils.cp(script, "#{folder}/test/picture_test.rb")
      system(gmr, "test", folder, "--only", "picture_test", "--update", exception: true)
      FileUtils.cp("#{folder}/test/screenshots/#{name}.png", "#{root}/docs/images")
    end
  end
  exec(gmr, "run", "examples/tanks", "--headless", "--input", "examples/tanks/demo.input", "--frames", "603",
       "--screenshot", "docs/images/tanks.png", chdir: root)
end

check = ARGV.delete("--check")
names = ARGV.empty? ? Dir.glob("*.rb", base: "#{__dir__}/pictures").map { |file| file[/\w+/] } : ARGV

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
