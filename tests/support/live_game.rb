require_relative "cli_case"

# A test of a game that runs in a real window while its files change.
class LiveGameTest < CliTest
  # Loads first. Each frame it evaluates the Ruby that the test has left in the data root.
  PROBE = <<~RUBY.freeze
    $boots = ($boots || 0) + 1
    def probe
      return unless File.exists?("ask.rb")

      code = File.read_text("ask.rb")
      File.delete("ask.rb")
      puts "ANSWER \#{eval(code).inspect}"
    end
  RUBY

  def launch(*arguments)
    script PROBE, "0_probe.rb"
    @pid = start(display, GMR, "run", *arguments.map(&:to_s), out: path("out"), err: path("err"))
  end

  def out
    File.read(path("out"), encoding: "UTF-8")
  end

  def err
    File.read(path("err"), encoding: "UTF-8")
  end

  # The `inspect` of what the code gives on the main object. The game's `update` must call `probe`.
  def ask(code)
    before = out.scan(/^ANSWER .*\n/).size
    write("game/data/ask.tmp", code)
    File.rename(path("game/data/ask.tmp"), path("game/data/ask.rb"))
    wait_until(-> { "an answer to #{code}\n#{err}" }) { out.scan(/^ANSWER (.*)\n/)[before] }.first
  end

  def assert_becomes(expected, code)
    seen = nil
    wait_until(-> { "#{code} to be #{expected.inspect}, not #{seen}\n#{err}" }) do
      (seen = ask(code)) == expected.inspect
    end
    pass
  end

  # Runs the block, and waits for the reload that it causes.
  def reloading
    boots = ask("$boots").to_i
    yield
    assert_becomes true, "$boots > #{boots}"
  end

  def assert_reports(text)
    wait_until(-> { "#{text.inspect} in #{err.inspect}" }) { err.include?(text) }
    pass
  end

  def xdotool(*arguments)
    assert system(display, "xdotool", *arguments.map(&:to_s)), "xdotool #{arguments.join(' ')}"
  end

  # With no window manager, keys go to the window under the pointer.
  def press(key)
    xdotool "search", "--sync", "--onlyvisible", "--name", "gmr", "windowfocus", "--sync"
    xdotool "key", key
  end

  def play_live(source, *arguments)
    script(source)
    launch(*arguments)
    xdotool "search", "--sync", "--onlyvisible", "--name", "gmr", "windowfocus", "--sync"
  end

  # What the display shows now. It must have been started with "-fbdir".
  def screen_pixel(x, y)
    raw = File.binread(path("Xvfb_screen0"))
    header, width, colours = raw.unpack("N@16N@76N")
    raw.unpack("@#{header + (colours * 12) + (((y * width) + x) * 4)}C3").reverse
  end

  def start_input_method
    skip "uim-xim is not installed" unless File.executable?("/usr/bin/uim-xim")
    # uim serves no client in the C locale, so that one is given a Korean name.
    FileUtils.mkdir_p(path("locales"))
    File.symlink("/usr/lib/locale/C.utf8", path("locales/ko_KR.UTF-8"))
    display.merge!("XMODIFIERS" => "@im=uim", "LOCPATH" => path("locales"), "LC_ALL" => "ko_KR.UTF-8")
    environment = display.merge("HOME" => folder, "XDG_RUNTIME_DIR" => folder)
    start(environment, "uim-xim", "--engine=byeoru", out: File::NULL, err: File::NULL)
    wait_until("the input method") { IO.popen(display, %w[xprop -root XIM_SERVERS], &:read).include?("uim") }
  end

  def exit_status
    wait_until("the game to end") { Process.wait2(@pid, Process::WNOHANG) }.last.exitstatus
  end
end
