# Evaluates each line of the files given in this Ruby and in gmr, and prints those that differ.
# Errors must have the same class and message. Where gmr words one differently on purpose, the line
# ends in `# gmr: ` and its message.
#
#   ruby tests/script/compare.rb build/release/gmr tests/script/expressions/*.txt
require "open3"
require "rbconfig"
require "tmpdir"

# Hash#inspect and Set#inspect change between versions of Ruby, so collections are written out here.
PRELUDE = <<~'RUBY'.freeze
  def shown(value)
    case value
    when Array then "[#{value.map { |item| shown(item) }.join(', ')}]"
    when Hash then "{#{value.map { |key, item| "#{shown(key)} => #{shown(item)}" }.join(', ')}}"
    when Set then "Set#{shown(value.to_a)}"
    else value.inspect
    end
  end

  def check(&__expression)
    puts shown(Object.new.instance_exec(&__expression)).tr("\n", " ")
  rescue Exception => __error
    puts "raises #{__error.class}"
    puts "# #{__error.message.lines.first}".chomp
  end
RUBY

# For each expression, what it gave and any error's message.
def answers(*command)
  output, errors, status = Open3.capture3({ "TZ" => "UTC" }, *command)
  abort "#{output}#{errors}#{command.first} failed: #{status}" unless status.success?
  lines = output.force_encoding("UTF-8").scrub.lines(chomp: true)
  lines.slice_before { |line| !line.start_with?("# ") }.to_a
end

# Without what changes between versions of Ruby: the kind of quote, and how a receiver is described.
def plain(message)
  return unless message

  message.tr("`", "'").gsub(/0x\h+/, "").sub(/(undefined [\w ]*method '.*?') for .*/, '\1')
         .sub(/(can't modify frozen \S+): .*/, '\1')
end

def agree?(expression, ruby, ours)
  wording = expression[/ # gmr: (.*)/, 1]
  ruby.first == ours&.first && plain(wording ? "# #{wording}" : ruby[1]) == plain(ours[1])
end

gmr, *files = ARGV
expressions = files.flat_map { |file| File.readlines(file, chomp: true, encoding: "UTF-8") }
expressions.reject! { |line| line.empty? || line.start_with?("#") }
abort "There is nothing to compare." if expressions.empty?

expected, actual = Dir.mktmpdir do |folder|
  script = File.join(folder, "main.rb")
  # As a file, since that is how a game is compiled.
  calls = expressions.map { |line| "check do\n#{line}\nend\n" }
  File.write(script, PRELUDE + calls.join)
  [answers(RbConfig.ruby, "-W0", "-rset", "-rtime", "-EUTF-8:UTF-8", script),
   answers(gmr, "run", script, "--headless", "--frames", "1")]
end

differences = expressions.zip(expected, actual).reject { |expression, ruby, ours| agree?(expression, ruby, ours) }
differences.each do |expression, ruby, ours|
  puts expression, "  Ruby: #{ruby.join(' ')}", "  gmr:  #{ours&.join(' ')}"
end
puts "#{expressions.size - differences.size} of #{expressions.size} expressions agree"
exit differences.empty?
