require_relative "../support/cli_case"

# What the compiler does with source that is new, broken or enormous.
class CompilerTest < CliTest
  EXPRESSIONS = File.readlines("#{__dir__}/expressions/language.txt", chomp: true).grep_v(/\A#/)

  def test_syntax_that_is_newer_than_the_systems_ruby
    result = play(<<~RUBY)
      def inner(*list, **options) = [list, options.to_a]
      def outer(*, **) = inner(0, *, **)
      p [1, 2].map { it * 2 }, [[1, 2]].map { it }, outer(1, a: 2), inner(**nil)
    RUBY
    assert_equal ["[2, 4]", "[[1, 2]]", "[[0, 1], [[:a, 2]]]", "[[], []]"], result.lines
  end

  def test_a_file_may_hold_what_released_games_could
    result = play(<<~RUBY)
      def init
        LIVES = 3
        LEFT, RIGHT = 1, 2
        table = {}
        table[layer: 1] = 5
        p [LIVES, RIGHT], table.keys[0][:layer], begin; 1; else; 2; end, "caf\xE9".bytesize
      end
    RUBY
    assert_equal ["[3, 2]", "1", "2", "4"], result.lines
  end

  def test_a_syntax_error_is_underlined
    assert_equal ["game/scripts/main.rb:2: Invalid retry without rescue (SyntaxError)",
                  '  2 | s = "é"; retry', "    |          ^~~~~"],
                 play("1\ns = \"é\"; retry\n").err.lines(chomp: true)
  end

  def test_a_missing_end_is_reported_where_it_was_opened
    assert_match(/main.rb:2: expected an `end` to close the `def`/, play("1\ndef update(dt)\n  2\n").err)
  end

  def test_half_typed_code_is_compiled_or_refused
    random = Random.new(17)
    samples = EXPRESSIONS.flat_map do |line|
      cuts = Array.new(40) { random.rand(line.size) }
      cuts.map { |at| line[0, at] } + cuts.map { |at| line[0, at] + line[(at + random.rand(1..6))..].to_s }
    end
    result = play(<<~RUBY, "--frame-limit", 0)
      answers = #{samples.inspect}.map do |sample|
        catch(:compiled) { eval("throw :compiled, :compiled;\\n" + sample) }
      rescue SyntaxError
        :refused
      end
      puts answers.size, answers.uniq.sort
    RUBY
    assert_equal [samples.size.to_s, "compiled", "refused"], assert_ran(result).lines
  end

  def test_deep_nesting_is_refused
    openings = ["(", "[", "{a: ", "-> {", "if 1\n", "begin\n", "\"\#{", "!", "a = ", "f(", "class A\n", "1 ? 1 : "]
    chains = ["+1", ".a", "[0]", "::A", " if 1", " rescue 1", "||a"].map { |link| "a#{link * 30_000}" }
    patterns = ["1 in 1#{'|1' * 30_000}", "1 in #{'[' * 30_000}", "def f(#{'(' * 30_000}",
                "if a#{' && a' * 30_000}\nend"]
    (openings.map { |text| text * 30_000 } + chains + patterns).each do |source|
      result = play(source)
      assert_includes result.err, "(SyntaxError)", source[0, 20]
    end
  end

  def test_long_literals_and_many_names
    names = Array.new(400) { |n| ":name#{n}" }
    result = play(<<~RUBY)
      def count(*all) = all.size
      p "#{'x' * 150_000}".size, [#{(1..5000).map { |n| "#{n}.5" }.join(', ')}].sum, count(#{names.join(', ')})
      p({ #{names.map { |name| "#{name} => 1" }.join(', ')} }.size, #{'[0, ' * 280}1#{']' * 280}.flatten.size)
    RUBY
    assert_equal %w[150000 12505000.0 400 400 281], result.lines
  end
end
