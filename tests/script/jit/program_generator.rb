# Writes random programs whose hot code changes its types, overflows, redefines, raises and yields. Each
# prints all that it computed, with its errors and their backtraces. The same seed gives the same program.
class ProgramGenerator
  PRELUDE = File.read("#{__dir__}/prelude.rb").freeze
  METHODS = 10
  LOCALS = %w[a b c d].freeze
  LITERALS = %w[0 1 2 3 7 -1 -5 256 0.0 0.5 2.0 -1.5 1e3 4611686018427387904 LIMIT Shapes::SCALE].freeze
  OPERATORS = %w[+ + + - - / % & | ^ <=>].freeze
  COMPARISONS = %w[< <= > >= == !=].freeze
  UNARY = %w[abs floor ceil round to_i to_f -@ itself].freeze

  # In these, E is an expression, C a condition, S statements, V a variable, X and Y a block's
  # parameters, L a list, and O an object.
  EXPRESSIONS = [
    "(E * 3)", "(E * -0.5)", "(E << 2)", "(E >> 1)", "(C ? E : E)", "(V || E)", "(C && E || E)", "[E, E].min",
    "[E, E].max", "E.clamp(-9, 9.5)", "Math.sqrt(E)", "Math.sin(E)", "@total", "@late", "$global", "list[E]",
    "list[-1]", "list.size", "list.first", "(list.last || 0)", "table[:k]", "table.fetch(E, 4)", "(table[E] || 1)",
    "counts[E]", "O.value", "O.scaled(E)", "O.scaled(E, by: E)", "O.send(:scaled, E)", "Pair.new(E, E).right",
    "pair.left", "(Point.new(E, E) + point).x", "(Vec2.new(E, E) * 2 + Vec2.new(1, 2)).y",
    "(vector - Vec2.new(E, 1)).length", "options(E)", "options(E, E)", "options(E, E, E, extra: E)",
    "options(*[E, E], **{ extra: E })", "twice(E) { |X| E }", "guarded { E }", "closing { next E if C; E }",
    "->(X) { return E if C; E }.call(E)", "L.sum { |X| E }", "L.map { |X| E }.last", "L.select { |X| C }.size",
    "L.inject(0) { |Y, X| E }", "(L.find { |X| C } || 0)", "L.count { |X| C }", "(L.min_by { |X| X } || 0)",
    "L.each { |X| break E if C }.hash_of", "things.map(&:value).first", "things.sum(&:value)",
    "(case E when 0 then E when Float then E when 1..3 then E else 5 end)",
    "(case O when Leaf then 1 when Mixed then E else 2.5 end)", "@kept.call(E)", "(Fiber.new { pause(E); E }.resume)",
    "pause(E)", "@place.x", "O.instance_eval { @value }", "O.ghost(E)", "\"<\#{E}>\".size", "depth(3, E)",
    "STORED[E.hash_of % 3].call(E)", "tally(E)", "walk(2) { |X| E }", "L.map { |X| depth(3, E) }.size",
    "keep(C) { E }", "@block.call", "Spot.new(E, E).with(y: E).x", "Pair.new(right: E).right",
    "(case [Spot.new(x: E, y: E), pair][E <=> 1]; in { x: Integer => X } then X; in [X, Y] then E end)"
  ].freeze
  CONDITIONS = ["(C && C)", "(C || C)", "!C", "V.nil?", "V.is_a?(Float)", "(Integer === V)", "V.equal?(V)", "E.zero?",
                "list.empty?", "table.key?(E)", "O.is_a?(Mixed)", "(O == O)", "V", "E.between?(0, 4)",
                "L.any? { |X| C }"].freeze
  SIMPLE = [
    "V = E", "V = E", "V += E", "V -= E", "V, V = V, V", "V, V = E, E", "V, V = list", "@total = E", "@late = E if C",
    "$global = E", "list << E", "list[1] = E", "list[E % 9] = E", "list.pop", "@place.x += E", "table[:k] = E",
    "table[E] = E", "counts[E % 3] += 1", "O.value = E", "pair.left = E", "point = Point.new(E, point.y)",
    "point.y = E", "vector += Vec2.new(E, 0.5)", "@held = Point.new(E, E)", "note(E)", "note(point.equal?(@held))",
    "@held = point", "return E if C", "raise Oops, \"at \#{V}\" if C && C", "@kept = ->(X) { V = X - V }"
  ].freeze
  COMPOUND = [
    "if C\nS\nend", "if C\nS\nelse\nS\nend", "3.times do |X|\nS\nend", "L.each do |X|\nnext if C\nS\nend",
    "L.each do |X|\nS\nbreak if C\nend", "L.each_with_index do |X, Y|\nS\nend",
    "{ 1 => E, 2.5 => E }.each do |X, Y|\nS\nend", "[[E, 1], [2, E], [3]].each do |X, Y|\nS\nend",
    "X = 0\nwhile (X += 1) < 4\nnext if C\nS\nend", "X = 0\nbegin\nS\nbreak if C\nend until (X += 1) > 2",
    "1.step(5, 2) do |X|\nS\nend", "for X in 0...2\nS\nend",
    "begin\nS\nrescue StandardError => e\nnote(e.message)\nS\nend", "begin\nS\nensure\nnote(V)\nend",
    "X = 0\nloop do\nS\nbreak if (X += 1) > 1\nend", "closing do\nS\nend", "twice(E) do |X|\nS\nE\nend"
  ].freeze
  LISTS = ["[E, E, E]", "(0..2)", "(1...3).to_a", "NUMBERS", "list.first(3)", "Array.new(2) { E }"].freeze

  def initialize(seed)
    @random = Random.new(seed)
    @seed = seed
    @names = 0
  end

  def program
    methods = Array.new(METHODS) { |index| method_source(index) }
    "#{PRELUDE}\nclass Subject\n#{methods.join("\n")}end\n\nDriver.new(#{@seed}, #{METHODS}).run\n"
  end

  private

  def pick(list)
    list.sample(random: @random)
  end

  def method_source(index)
    @index = index
    body = Array.new(@random.rand(2..5)) { statement(2, []) }.join("\n")
    <<~RUBY
      def m#{index}(a, b, thing)
      c = 1; d = 0.5; list = [a, 2, b]; table = { k: b }; counts = Hash.new(0)
      pair = Pair.new(a, 1); point = Point.new(b, 2.0); vector = Vec2.new(1, 1)
      #{body}
      #{pick(['c', 'd', '[a, b, c, d]', '[list, table, counts]', '[pair.to_a, point.x, point.y, vector.x]'])}
      end
    RUBY
  end

  def statement(depth, outer)
    fill(pick(depth > 0 && @random.rand < 0.55 ? COMPOUND : SIMPLE), depth, 2, outer)
  end

  def expression(size, outer)
    return pick(@random.rand < 0.7 ? LOCALS + outer : LITERALS) if size <= 0 || @random.rand < 0.25

    template = case @random.rand(20)
               when 0..7 then "(E #{pick(OPERATORS)} E)"
               when 8..9 then "E.#{pick(UNARY)}"
               when 10 then @index > 0 ? "guarded { m#{@random.rand(@index)}(E, E, thing).hash_of }" : "E"
               else pick(EXPRESSIONS)
               end
    fill(template, 0, size - 1, outer)
  end

  def condition(size, outer)
    fill(size > 0 && @random.rand < 0.4 ? pick(CONDITIONS) : "(E #{pick(COMPARISONS)} E)", 0, size - 1, outer)
  end

  def fill(template, depth, size, outer)
    names = { "X" => "x#{@names += 1}", "Y" => "y#{@names}" }
    visible = outer
    template.gsub(/\b[ECSVXYLO]\b/) do |letter|
      case letter
      when "E" then expression(size, visible)
      when "C" then condition(size, visible)
      when "S" then Array.new(@random.rand(1..2)) { statement(depth - 1, visible) }.join("\n")
      when "V" then pick(LOCALS)
      when "L" then fill(pick(LISTS), 0, 0, visible)
      when "O" then pick(%w[thing thing things[1] @other])
      else names[letter].tap { |name| visible |= [name] }
      end
    end
  end
end

puts ProgramGenerator.new(Integer(ARGV[0])).program if $PROGRAM_NAME == __FILE__
