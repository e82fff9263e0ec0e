require_relative "../../support/cli_case"
require_relative "program_generator"

# Random programs, and the expressions that are compared with CRuby, print the same whether they are
# interpreted or compiled.
class GeneratedTest < CliTest
  PROGRAMS = Integer(ENV.fetch("GMR_JIT_PROGRAMS", 8))
  WAYS = [%w[--jit on], %w[--jit always], %w[--jit always --collector steps]].freeze

  def test_each_expression_when_it_is_repeated
    files = Dir["#{__dir__}/../expressions/*.txt"].grep_v(/big_integers/)
    lines = files.flat_map { |file| File.readlines(file, chomp: true) }.grep(/^[^#]/)
    script <<~RUBY
      def repeat(object = Object.new, &expression)
        answers = Array.new(6) { object.instance_exec(&expression).inspect rescue $!.inspect }
        puts answers.inspect.gsub(/0x\\h+/, "")
      rescue Exception => e
        puts e.class
      end
      #{lines.map { |line| "repeat do\n#{line}\nend" }.join("\n")}
    RUBY
    expected, actual = %w[off always].map { |mode| assert_ran(play(nil, "--jit", mode, "--frame-limit", 0)).lines }
    assert_equal lines.size, expected.size
    assert_empty(lines.zip(expected, actual).reject { |_, one, other| one == other })
  end

  (1..PROGRAMS).each do |seed|
    define_method("test_program_#{seed}") do
      expected = play(ProgramGenerator.new(seed).program, "--jit", "off", "--frame-limit", 0)
      assert_ran expected
      WAYS.each do |way|
        actual = play(nil, *way, "--frame-limit", 0)
        assert_ran actual
        assert_nil expected.lines.zip(actual.lines).find { |one, other| one != other }, way.join(" ")
      end
    end
  end
end
