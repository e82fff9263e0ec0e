require_relative "helper"

# Small whole games with their right output. In a .cases file each starts at a line `#== name`, and
# these lines go with it:
#
#   #=> TEXT             the next line that it prints
#   #: frames N          how many frames to run, or else 1
#   #: runs N            how many times to run it over the same data root
#   #: input LINE        a line of its input script
#   #: file PATH TEXT    one more file under game/, with the escapes of a Ruby string
#   #: pixel X Y RRGGBB  a colour in the last frame
#   #: fails TEXT        it exits with 1, and standard error has the text
class CasesTest < CliTest
  Dir[File.join(__dir__, "cases/*.cases")].each do |file|
    File.read(file).split(/^#== /).drop(1).each do |section|
      name, *lines = section.lines(chomp: true)
      define_method("test_#{File.basename(file, '.cases')}: #{name}") { check(lines) }
    end
  end

  def check(lines)
    @lines = lines
    lay_out
    printed = Array.new(count("runs")) { run_once }.flatten
    assert_equal lines.grep(/^#=> /).map { |line| line[4..] }, printed
    directives("pixel").each { |probe| check_pixel(*probe.split) }
  end

  def directives(name)
    @lines.filter_map { |line| line[/^#: #{name} (.*)/, 1] }
  end

  def count(name)
    Integer(directives(name).first || 1)
  end

  def lay_out
    copy_assets
    script File.read(File.join(__dir__, "cases/helpers.rb")), "a_helpers.rb"
    script @lines.grep_v(/^#(=>|:) /).join("\n")
    write "input.txt", directives("input").map { |line| "#{line}\n" }.join
    directives("file").each do |entry|
      name, text = entry.split(" ", 2)
      write "game/#{name}", "\"#{text.gsub('"', '\"')}\"".undump
    end
  end

  def run_once
    screenshot = directives("pixel").empty? ? [] : %w[--screenshot frame.png]
    result = play(nil, "--input", "input.txt", *screenshot, frames: count("frames"))
    assert_equal directives("fails").empty? ? 0 : 1, result.status, result.err
    directives("fails").each { |text| assert_includes result.err, text }
    result.lines
  end

  def check_pixel(x, y, color)
    seen = (@picture ||= Picture.new(path("frame.png")))[x.to_i, y.to_i]
    [color].pack("H*").bytes.zip(seen) { |wanted, got| assert_in_delta wanted, got, 8, "at #{x}, #{y}" }
  end
end
