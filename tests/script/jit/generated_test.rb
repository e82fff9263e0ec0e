require_relative "../../support/cli_case"
require_relative "program_generator"

# Random programs print the same whether they are interpreted or compiled.
class GeneratedTest < CliTest
  PROGRAMS = Integer(ENV.fetch("GMR_JIT_PROGRAMS", 8))
  WAYS = [%w[--jit on], %w[--jit always], %w[--jit always --collector steps]].freeze

  (1..PROGRAMS).each do |seed|
    define_method("test_program_#{seed}") do
      expected = play(ProgramGenerator.new(seed).program, "--jit", "off")
      assert_ran expected
      WAYS.each do |way|
        actual = play(nil, *way)
        assert_ran actual
        assert_nil expected.lines.zip(actual.lines).find { |one, other| one != other }, way.join(" ")
      end
    end
  end
end
