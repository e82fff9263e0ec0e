# Checks each include in src/ against what its part's CMakeLists.txt declares, and prints the faults.
# Usage: boundaries.rb [SOURCE_FOLDER]

require "tsort"

class Boundaries
  FOUNDATIONS = %w[base lifetime geometry files script].freeze
  # The VM's own structures, and the macros that reach into them.
  MRUBY_INTERNALS = /\bmrb(?:_|\(\))?->|\bRProc\b|\bmrb_(?:callinfo|irep|method_t|context)\b|\bMRB_[A-Z]/.freeze
  Part = Struct.new(:name, :folder, :uses)

  def initialize(source)
    @source = source
    @parts = Dir.glob("*/**/CMakeLists.txt", base: source).sort.map { |file| read_part(file) }
  end

  def faults
    files = Dir.glob("**/*.{cpp,hpp}", base: @source).sort
    graph_faults + files.flat_map { |file| faults_in(file) }
  end

  private

  def read_part(file)
    text = File.read(File.join(@source, file), encoding: "UTF-8").gsub(/#.*/, "")
    uses = text.scan(/\bUSES((?:\s+[a-z][a-z0-9_]*)+)/).join.split
    uses |= FOUNDATIONS if text.include?("gmr_module(")
    Part.new(File.basename(File.dirname(file)), "#{File.dirname(file)}/", uses)
  end

  def graph_faults
    uses = @parts.to_h { |part| [part.name, part.uses] }
    unknown = @parts.flat_map do |part|
      (part.uses - uses.keys).map { |name| "src/#{part.folder}CMakeLists.txt: there is no part named #{name}" }
    end
    groups = TSort.strongly_connected_components(uses.method(:each_key), ->(name, &add) { uses[name]&.each(&add) })
    unknown + groups.reject(&:one?).map { |names| "these parts use each other in a circle: #{names.sort.join(', ')}" }
  end

  def part_of(path)
    @parts.select { |part| path.start_with?(part.folder) }.max_by { |part| part.folder.size }
  end

  def faults_in(file)
    return ["src/#{file}: no CMakeLists.txt declares a part for it"] unless (part = part_of(file))

    File.readlines(File.join(@source, file), encoding: "UTF-8").each_with_index.filter_map do |line, index|
      fault = mruby_fault(part, line) || include_fault(part, file, line[/^\s*#\s*include\s*"(.+?)"/, 1])
      fault ||= "includes the engine's own header with <>" if part_of(line[/^\s*#\s*include\s*<(.+?)>/, 1] || "")
      "src/#{file}:#{index + 1}: #{fault}" if fault
    end
  end

  def mruby_fault(part, line)
    return if part.folder.start_with?("script/")
    return "only src/script may include mruby's headers" if line.match?(/^\s*#\s*include\s*[<"]mruby/)

    "only src/script may reach into mruby's internals" if line.sub(%r{//.*}, "").match?(MRUBY_INTERNALS)
  end

  def include_fault(part, file, header)
    return unless header

    other = part_of(header) unless header.include?("..")
    return "#{header} is not a path from src/ into a part" unless other
    unless other == part || part.uses.include?(other.name)
      return "#{part.name} does not declare that it uses #{other.name}, in src/#{part.folder}CMakeLists.txt"
    end

    is_logic = file.start_with?("modules/") && !file.include?("/bind/")
    sees_ruby = other.name == "script" || header.include?("/bind/")
    "a module's logic knows no Ruby, so #{header} is for its bind/ folder" if is_logic && sees_ruby
  end
end

faults = Boundaries.new(ARGV.first || File.expand_path("../src", __dir__)).faults
puts faults
exit faults.empty?
