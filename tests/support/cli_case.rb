require "fileutils"
require "minitest/autorun"
require "open3"
require "tmpdir"
require "zlib"

# A test of the real binary, with a scratch folder that holds one game.
class CliTest < Minitest::Test
  GMR = File.expand_path(ENV.fetch("GMR"))
  ROOT = File.expand_path("../..", __dir__)
  ASSETS = File.join(ROOT, "tests/api/game/assets")
  # Long enough for a busy machine. No test waits this long unless it is failing.
  PATIENCE = Integer(ENV.fetch("GMR_TEST_PATIENCE", 60))

  Result = Struct.new(:out, :err, :status) do
    def lines
      out.lines(chomp: true)
    end
  end

  attr_reader :folder

  def before_setup
    @folder = File.realpath(Dir.mktmpdir("gmr-test"))
    @processes = []
  end

  def after_teardown
    @processes.reverse_each do |pid|
      Process.kill("TERM", pid)
      Process.wait(pid)
    rescue Errno::ESRCH, Errno::ECHILD
      next
    end
    FileUtils.remove_entry(folder)
  end

  def path(name)
    File.join(folder, name)
  end

  def write(name, content)
    FileUtils.mkdir_p(File.dirname(path(name)))
    File.binwrite(path(name), content)
  end

  def script(source, name = "main.rb")
    write("game/scripts/#{name}", source)
  end

  def copy_assets
    FileUtils.mkdir_p(path("game"))
    FileUtils.cp_r(ASSETS, path("game"))
  end

  # Runs gmr in the folder, to its end.
  def gmr(*arguments, env: {}, **options)
    command = ["timeout", (PATIENCE * 5).to_s, GMR, *arguments.map(&:to_s)]
    out, err, status = Open3.capture3(env, *command, chdir: folder, **options)
    Result.new(out.force_encoding("UTF-8"), err.force_encoding("UTF-8"), status.exitstatus)
  end

  # Runs the game headless, as `source` if that is given.
  def play(source = nil, *arguments, frames: 1)
    script(source) if source
    gmr("run", "--headless", "--frames", frames, *arguments)
  end

  def assert_ran(result)
    assert_equal 0, result.status, result.err + result.out
    result
  end

  # Starts a process that ends with the test, and returns its id.
  def start(*command, **options)
    Process.spawn(*command, chdir: folder, **options).tap { |pid| @processes << pid }
  end

  # The environment for a display of this test's own. The first call may give options for Xvfb.
  def display(*options)
    @display ||= IO.pipe do |reader, writer|
      start("Xvfb", "-displayfd", writer.fileno.to_s, "-screen", "0", "1024x768x24", "-nolisten", "tcp",
            "-noreset", *options, writer => writer, err: File::NULL)
      writer.close
      { "DISPLAY" => ":#{reader.gets.strip}", "WAYLAND_DISPLAY" => nil }
    end
  end

  # Returns what the block does, once that is true.
  def wait_until(what)
    deadline = Process.clock_gettime(Process::CLOCK_MONOTONIC) + PATIENCE
    until (result = yield)
      late = Process.clock_gettime(Process::CLOCK_MONOTONIC) > deadline
      flunk "gave up waiting for #{what.respond_to?(:call) ? what.call : what}" if late
      sleep 0.01
    end
    result
  end
end

require_relative "picture"
