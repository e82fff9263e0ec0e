def nested(depth)
  depth.times.inject([]) { |inner, _| [inner] }
end

def descend(depth)
  [depth].each { |left| return descend(left - 1) unless left == 0 }
  :bottom
end

def branch(depth)
  depth == 0 ? 1 : branch(depth - 1) + branch(depth - 1)
end

test "calls nest ten thousand deep through each" do
  assert_equal :bottom, descend(10_000)
end

test "endless recursion is an error, each time with its own message" do
  2.times do
    assert_equal "stack level too deep", assert_raises(SystemStackError) { descend(-1) }.message
    GC.start
  end
end

test "recursion through C is an error too" do
  echo = Class.new do
    def to_s
      [self].join
    end
  end
  assert_raises(SystemStackError) { echo.new.to_s }
end

test "data that holds itself cannot overflow the stack" do
  loops = Array.new(2) { [].tap { |list| list << list } }
  assert_equal "[[...]]", loops[0].inspect
  assert_equal(*loops)
  assert_equal(*loops.map(&:hash))
  assert_refused("recursive") { loops[0].join }
  assert_refused("recursive") { loops[0].flatten }
end

test "very deep data cannot overflow the stack" do
  deep = nested(150_000)
  %i[inspect join flatten hash].each { |name| assert_raises(SystemStackError) { deep.send(name) } }
end

test "very deep source is a syntax error" do
  assert_raises(SyntaxError) { instance_eval(("[" * 20_000) + ("]" * 20_000)) }
  chain = "a#{'&&a' * 50_000}"
  assert_includes assert_raises(SyntaxError) { instance_eval(chain) }.message, "too deep"
end

{
  "while" => -> { nil while rand < 2 },
  "each" => -> { [1].tap { |list| list.each { list << list.first if list.size < 1e9 } } },
  "recursion" => -> { branch(100) },
  "search" => -> { ("a" * 1_000_000).match?(/(?=a*)a[bc]/) },
  "loop that rescues everything" => lambda do
    loop { nil }
  rescue Exception # rubocop:disable Lint/RescueException
    retry
  end,
  "retry" => lambda do
    Integer("x")
  rescue ArgumentError
    retry
  end
}.each do |name, endless|
  test "an endless #{name} is interrupted" do
    System.frame_time_limit = 0.1
    on_update { endless.call }
    assert_raises(GMR::FrameTimeout) { step }
  end
end

test "a condition may follow a long table" do
  rows = "[#{'[1, 2, 3, 4, 5, 6, 7, 8, 9], ' * 2000}]"
  assert_equal :long, instance_eval("#{rows}.size > 1000 ? :long : :short") # rubocop:disable Style/EvalWithLocation
end

test "one block makes more than 65,535 procs" do
  assert_equal 70_000, Array.new(70_000) { -> {} }.size
end

test "a backtrace outlives the code that raised" do
  source = "(-> { raise 'gone' }.call rescue $!)"
  error = instance_eval(source, "gone.rb", 7)
  GC.start
  assert error.backtrace.first.start_with?("gone.rb:7")
end

test "a sort survives a block that contradicts itself or empties the array" do
  srand 3
  numbers = (1..200).to_a
  assert_equal numbers, numbers.sort { rand(-1..1) }.sort
  words = numbers.map(&:to_s)
  assert_equal 200, words.sort { |a, b| words.clear && a <=> b }.size
end

test "sorting keeps equal items in order" do
  assert_equal([2, 4, 6, 1, 3, 5], (1..6).sort_by { |number| number % 2 })
end

test "bytes that are not UTF-8 count as one character each" do
  assert_equal ["a", "\xFF", "b"], "a\xFFb".chars
  assert_equal 2, "\x80\xFFb".index("b")
end
