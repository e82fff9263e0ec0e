require "json"
require "timeout"
require_relative "live_game"

# A test of the debugger, through VS Code's test client. A game marks a line with `# :name`.
class DebuggerTest < LiveGameTest
  class Refused < StandardError; end

  CACHE = ENV.fetch("XDG_CACHE_HOME", "").then { |home| home.empty? ? File.join(Dir.home, ".cache") : home }
  MODULES = File.join(CACHE, "gmr/tools/debug-client/node_modules")

  def after_teardown
    @client&.close
    super
  end

  # With a port it connects to that, and else starts `gmr debug`.
  def connect(port = nil, environment: {})
    flunk "the client is not in #{MODULES}; ./dev test installs it" unless File.directory?(MODULES)
    @client&.close
    @events = []
    @client = IO.popen(environment.merge("NODE_PATH" => MODULES, "GMR" => GMR),
                       ["node", File.join(ROOT, "tests/devtools/debugger/client.js")], "r+", chdir: folder)
    client "start", *port
  end

  # Calls a method of the client, and gives the body of its response.
  def client(method, *arguments)
    @client.puts JSON.generate([method, *arguments])
    message = receive until message && !message.key?(:event)
    message.key?(:error) ? raise(Refused, message[:error]) : message[:result]
  end

  def request(command, **arguments)
    client "send", command, arguments
  end

  def refusal(command, **arguments)
    assert_raises(Refused) { request(command, **arguments) }.message
  end

  # Takes the first event of that name, once it has come.
  def event(name)
    receive until (index = @events.index { |it| it[:event] == name })
    @events.delete_at(index)[:body]
  end

  def printed(category = "stdout")
    @events.filter_map { |it| it[:body][:output] if it[:event] == "output" && it[:body][:category] == category }.join
  end

  # Launches the source headless, with breakpoints at those marks. The block may set more.
  def debug(source, *marks, args: %w[--headless --frames 3], environment: {}, **settings)
    script source
    connect(environment: environment)
    client "initializeRequest"
    request "launch", args: args, **settings
    break_at(*marks)
    yield if block_given?
    request "configurationDone"
  end

  # Runs the source with --debug, and gives the port.
  def listen(source, *arguments)
    script source
    @pid = start(GMR, "run", "--headless", "--debug", "0", *arguments, out: path("out"), err: path("err"))
    wait_until(-> { "the port in #{err}" }) { err[/127\.0\.0\.1:(\d+)\n/, 1] }.to_i
  end

  def attach(port, *marks)
    connect port
    client "initializeRequest"
    request "attach"
    break_at(*marks)
    request "configurationDone"
  end

  def line_of(mark, file = "main.rb")
    File.readlines(path("game/scripts/#{file}")).index { |line| line.end_with?("# :#{mark}\n") } + 1
  end

  def break_at(*marks, file: "main.rb", **settings)
    breakpoints = marks.map { |mark| { line: mark.is_a?(Symbol) ? line_of(mark, file) : mark, **settings } }
    request("setBreakpoints", source: { path: path("game/scripts/#{file}") }, breakpoints: breakpoints)[:breakpoints]
  end

  def stack
    request("stackTrace", threadId: 1)[:stackFrames]
  end

  # The mark of a frame's line, or else its number.
  def place(frame)
    File.readlines(frame[:source][:path])[frame[:line] - 1][/# :(\w+)$/, 1]&.to_sym || frame[:line]
  end

  # Waits for a stop, and gives its place.
  def stop(reason = "breakpoint")
    assert_equal reason, event("stopped")[:reason], printed("console") + printed("stderr")
    place(request("stackTrace", threadId: 1, levels: 1)[:stackFrames].first)
  end

  def continue(reason = "breakpoint")
    request "continue", threadId: 1
    stop(reason)
  end

  # The places that some steps come to.
  def steps(*commands)
    commands.map do |command|
      request command, threadId: 1
      stop("step")
    end
  end

  # Lets a stopped game run to its end, and gives its exit status.
  def run_on
    request "continue", threadId: 1
    status
  end

  def status
    event("exited")[:exitCode].tap { assert_empty(@events.select { |it| it[:event] == "stopped" }) }
  end

  def evaluate(code, frame: 1)
    request("evaluate", expression: code, frameId: frame)[:result]
  end

  def scope(name, frame: 1)
    request("scopes", frameId: frame)[:scopes].find { |it| it[:name] == name }
  end

  def members(holder, **page)
    request("variables", variablesReference: holder[:variablesReference], **page)[:variables]
      .to_h { |it| [it[:name], it] }
  end

  def values(holder, **page)
    members(holder, **page).transform_values { |it| it[:value] }
  end

  private

  def receive
    line = Timeout.timeout(PATIENCE, Minitest::Assertion, "the debugger is silent after #{@events}") { @client.gets }
    JSON.parse(line, symbolize_names: true).tap do |message|
      @events << message if message.key?(:event)
    end
  end
end
