require "net/http"
require_relative "helper"

class ServeTest < ExportTest
  def setup
    make_counter_game
    start(GMR, "serve", "--port", "0", %i[out err] => path("log"))
    @port = wait_until("the address") do
      File.read(path("log"))[%r{http://127.0.0.1:(\d+)/}, 1]
    end.to_i
  end

  def get(target, headers = {})
    Net::HTTP.start("127.0.0.1", @port, nil) { |http| http.get(target, headers) }
  end

  def test_serves_the_export_and_nothing_else
    TCPSocket.open("127.0.0.1", @port) do # an idle connection holds up no other
      assert_includes get("/").body, "<title>Counter</title>"
    end
    engine = get("/gmr.wasm?1")
    assert_equal ["application/wasm", "\0asm"], [engine.content_type, engine.body[0, 4]]
    ["/game/scripts/main.rb", "/../log", "//log"].each { |name| assert_equal "404", get(name).code }
    assert_equal "403", get("/", "Host" => "elsewhere.example").code
  end

  def test_listens_on_loopback_only
    skip "this reads Linux's table of sockets" unless File.exist?("/proc/net/tcp")
    listening = File.read("/proc/net/tcp").scan(/(\h{8}):#{format("%04X", @port)} \S+ 0A/)
    assert_equal [["0100007F"]], listening
  end

  def test_a_reload_shows_edits_and_their_errors
    script("def (")
    broken = get("/")
    assert_equal "500", broken.code
    assert_includes broken.body, "main.rb:1"
    script("puts 'mended at last'")
    assert_equal "200", get("/").code
    assert_includes get("/game.data").body, "mended at last"
  end

  def test_a_port_in_use_is_a_wrong_call
    result = gmr("serve", "--port", @port)
    assert_equal 2, result.status
    assert_includes result.err, "--port"
  end
end
