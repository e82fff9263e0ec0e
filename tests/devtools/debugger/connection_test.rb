require "socket"
require_relative "../../support/debugger_case"

class ConnectionTest < DebuggerTest
  TICKS = "def update(_dt)\n  @ticks = (@ticks || 0) + 1 # :tick\n  System.quit if @quit\nend\n".freeze

  def framed(json)
    "Content-Length: #{json.bytesize}\r\n\r\n#{json}"
  end

  def asking(command, arguments = nil)
    framed(JSON.generate(seq: 7, type: "request", command: command, arguments: arguments))
  end

  def answer_from(stream)
    Timeout.timeout(PATIENCE) do
      loop do
        message = JSON.parse(stream.read(stream.gets("\r\n\r\n")[/\AContent-Length: (\d+)\r\n\r\n\z/, 1].to_i))
        break message if message["type"] == "response"
      end
    end
  end

  def test_what_the_game_prints_becomes_events
    debug <<~'RUBY'
      print "Content-Length: 2\r\n\r\n{}", "é" * 40_000, "\xE2\x82"
      warn "careful"
    RUBY
    assert_equal 0, status
    assert_equal "Content-Length: 2\r\n\r\n{}#{'é' * 40_000}\uFFFD", printed
    assert_equal "careful\n", printed("stderr")
    event "terminated"
  end

  def test_a_wrong_launch_is_refused_and_can_be_tried_again
    script TICKS
    connect
    client "initializeRequest"
    assert_match(/no folder or file named nowhere/, refusal("launch", program: "nowhere"))
    assert_match(/no folder named nowhere/, refusal("launch", cwd: "nowhere"))
    assert_match(/--fast/, refusal("launch", args: ["--fast"]))
    assert_match(/"args" must be a list/, refusal("launch", args: "--headless"))
    assert_match(/gmr run --debug/, refusal("attach"))
    request "launch", args: ["--headless", "--frames", 1], noDebug: true
    break_at :tick
    request "configurationDone"
    assert_equal 0, status
  end

  def test_terminate_ends_a_stopped_game_in_good_order
    debug "#{TICKS}Storage.set(:gold, 3)\n", :tick, args: ["--headless"]
    stop
    request "terminate"
    assert_equal 0, status
    assert_equal "3\n", play("p Storage.get(:gold)").out
  end

  def test_a_launched_game_ends_with_its_client_unless_that_asks_otherwise
    script TICKS
    start = asking("launch", args: ["--headless"]) + asking("configurationDone")
    assert_equal 0, gmr("debug", stdin_data: start).status
    assert_equal 0, gmr("debug", stdin_data: "").status

    script "def update(_dt)\n  File.write_text('ran', '', root: :data)\n  System.quit if File.exists?('go')\nend\n"
    Open3.popen2(GMR, "debug", chdir: folder) do |input, output, process|
      input.write(start)
      wait_until("a frame") { File.exist?(path("game/data/ran")) }
      input.write(asking("disconnect", terminateDebuggee: false))
      assert_equal(%w[launch configurationDone disconnect], Array.new(3) { answer_from(output)["command"] })
      [input, output].each(&:close)
      2.times do
        File.delete(path("game/data/ran"))
        wait_until("another frame") { File.exist?(path("game/data/ran")) }
      end
      write "game/data/go", ""
      assert_predicate process.value, :success?
    end
  end

  def test_an_attached_game_runs_on_when_its_client_leaves_or_dies
    port = listen(TICKS)
    attach port, :tick
    stop
    ticks = evaluate("@ticks").to_i
    TCPSocket.open("127.0.0.1", port) do |other|
      other.write(asking("initialize"))
      assert_equal "another debugger is attached to this game", answer_from(other)["message"]
    end
    request "disconnect"

    attach port, :tick
    stop
    assert_operator evaluate("@ticks").to_i, :>, ticks
    evaluate "@quit = true"
    @client.close
    assert_equal 0, exit_status
  end

  def test_debug_wait_holds_the_start_for_a_client
    attach listen("puts 'top' # :top\n", "--debug-wait"), :top
    assert_equal [:top, ""], [stop, out]
    request "disconnect", terminateDebuggee: true
    assert_equal [0, "top\n"], [exit_status, out]
  end

  def test_the_port_is_on_loopback_alone_and_a_taken_one_is_refused
    port = listen(TICKS)
    if File.exist?("/proc/net/tcp")
      assert_equal ["0100007F"], File.read("/proc/net/tcp").scan(/(\h{8}):#{format('%04X', port)} \S+ 0A/).flatten
    end
    taken = play(nil, "--debug", port)
    assert_equal 2, taken.status
    assert_includes taken.err, "choose another with --debug"
  end

  def test_malformed_messages_get_errors
    TCPSocket.open("127.0.0.1", listen(TICKS)) do |socket|
      { framed("{") => /not valid JSON/, framed("") => /empty/, framed("[1]") => /must be an object/,
        framed("\"\xFF\"") => /UTF-8|JSON/, framed("[" * 5000) => /JSON/, asking("dance") => /"dance" is not supported/,
        asking("scopes", frameId: "1") => /argument frameId/, asking("setBreakpoints", source: {}) => /no path/,
        asking("setVariable", 3) => /argument name/, asking("next") => /not stopped/,
        asking("variables", variablesReference: 1) => /not stopped/, asking("launch") => /attach to it/,
        "Content-Length: -1\r\n\r\n" => /Content-Length/, "Content-Length: 99999999999\r\n\r\n" => /16 MB/,
        "x" * 5000 => /Content-Length/ }.each do |bytes, complaint|
        socket.write(bytes, asking("threads"))
        assert_match complaint, answer_from(socket)["message"]
        assert answer_from(socket)["success"]
      end
    end
  end

  def test_numbers_out_of_range_get_errors_or_nothing
    debug TICKS, :tick
    stop
    [0, -1, 2**62].each do |number|
      assert_match(/no frame/, refusal("scopes", frameId: number))
      assert_match(/nothing has the reference/, refusal("variables", variablesReference: number))
    end
    assert_empty request("stackTrace", startFrame: (2**63) - 1024, levels: 2**62)[:stackFrames]
    assert_empty members(request("evaluate", expression: "[1]"), start: 2**62, count: 2**62)
    assert_equal([true, false], break_at(-5, 2**40).map { |it| it[:verified] })
  end

  def test_a_connection_that_starts_as_http_is_closed_unheard
    port = listen(TICKS)
    TCPSocket.open("127.0.0.1", port) do |socket|
      socket.write("POST / HTTP/1.1\r\n\r\n", asking("evaluate", expression: "$heard = true"))
      refute answer_from(socket)["success"]
      assert_empty Timeout.timeout(PATIENCE) { socket.read }
    end
    attach port
    assert_equal "nil", request("evaluate", expression: "$heard")[:result]
  end
end
