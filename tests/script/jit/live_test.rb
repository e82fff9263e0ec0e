require_relative "../../support/live_game"

# Compiled code in a game that is running in a window.
class JitLiveTest < LiveGameTest
  def game(speed)
    <<~RUBY
      SCALE = #{speed}
      class Ball
        attr_reader :moved
        def step(dt); @moved = speed * SCALE; end
        def speed; #{speed}; end
      end
      def init; @balls ||= Array.new(200) { Ball.new }; end
      def update(dt); @balls.each { |ball| ball.step(dt) }; probe; end
    RUBY
  end

  def test_a_reload_replaces_inlined_methods_and_constants_and_frees_their_code
    script game(1)
    launch
    (2..4).each do |speed|
      assert_becomes true, "System.stats[:jit_units] > 0"
      reloading { script game(speed) }
      assert_equal "[#{speed * speed}]", ask("@balls.map(&:moved).uniq")
    end
    assert_operator ask("System.stats[:jit_units]").to_i, :<, ask("System.stats[:jit_compilations]").to_i
    assert_empty err
  end

  def test_code_memory_is_flat_over_a_thousand_reloads
    script <<~RUBY
      #{game(1).sub('probe;', '')}
      def draw = (p System.stats.values_at(:jit_bytes, :jit_compilations) if Time.frame % 500 == 499)
    RUBY
    play(nil, "--record", "reloads.input")
    header = File.readlines(path("reloads.input")).first(2).join
    write "reloads.input", header + (1..1000).map { |count| "#{2 * count} reload\n" }.join
    lines = assert_ran(play(nil, "--input", "reloads.input", "--jit", "always", frames: 2000)).lines
    bytes, compilations = lines.map { |line| line.scan(/\d+/).map(&:to_i) }.transpose
    assert_operator compilations.last, :>, 1000
    assert_operator bytes.max, :<=, bytes.first
  end

  # Mesa has a page of its own that is both, so the count must only stay the same.
  def test_no_page_of_code_is_writable
    script game(1)
    launch "--headless"
    writable_code = -> { File.readlines("/proc/#{@pid}/maps").grep(/ rwx/) }
    units = ask("System.stats[:jit_units]").to_i
    before = writable_code.call
    assert_becomes true, "500.times.sum { |x| x * 2 } > 0 && System.stats[:jit_compilations] > #{units + 10}"
    assert_equal before, writable_code.call
  end
end
