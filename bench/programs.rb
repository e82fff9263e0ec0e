# Times a game's own logic on gmr, CRuby and LuaJIT, in turn. Part of bench/run.
module Programs
  FOLDER = File.join(__dir__, "programs")
  NAMES = Dir.glob("*.rb", base: FOLDER).sort.map { |file| file.delete_suffix(".rb") } - ["lcg"]
  IN_GMR = %w[--headless --frames 1 --frame-limit 0].freeze

  class << self
    # Prints a table, and says whether every runtime printed the same.
    def compare(rounds)
      Dir.mktmpdir do |folder|
        startup = measure(folder, "puts 0", "print(0)", rounds).first
        puts "| Program | #{runtimes.keys.join(' | ')} |", "|---|#{'--:|' * runtimes.size}"
        rows = NAMES.map { |name| row(name, startup, *measure(folder, source(name), lua_source(name), rounds)) }
        print_means(rows.map(&:first).select { |times| times.key?("LuaJIT") })
        rows.all?(&:last)
      end
    end

    def source(name)
      ["lcg", name].map { |file| File.read("#{FOLDER}/#{file}.rb") }.join
    end

    def geometric_mean(values)
      Math.exp(values.sum { |value| Math.log(value) } / values.size)
    end

    private

    # YJIT names a Ruby that has it.
    def runtimes
      { "gmr" => [GMR, "run", *IN_GMR], "gmr, no JIT" => [GMR, "run", *IN_GMR, "--jit", "off"], "CRuby" => ["ruby"],
        "YJIT" => ENV.key?("YJIT") ? [ENV.fetch("YJIT"), "--yjit"] : nil, "LuaJIT" => ["luajit"] }.compact
    end

    def lua_source(name)
      File.read("#{FOLDER}/#{name}.lua") if File.exist?("#{FOLDER}/#{name}.lua")
    end

    # The least CPU milliseconds of each runtime, and whether their outputs agree.
    def measure(folder, ruby, lua, rounds)
      File.write("#{folder}/program.rb", ruby)
      File.write("#{folder}/program.lua", lua)
      commands = runtimes.reject { |name, _| name == "LuaJIT" && lua.nil? }
      runs = (commands.to_a * rounds).map do |name, command|
        [name, *timed { output_of(*command, "#{folder}/program.#{name == 'LuaJIT' ? 'lua' : 'rb'}") }]
      end
      [runs.group_by(&:first).transform_values { |own| own.map { |run| run[1] }.min }, runs.map(&:last).uniq.one?]
    end

    def timed
      spent = -> { Process.times.then { |times| times.cutime + times.cstime } }
      before = spent.call
      output = yield
      [(spent.call - before) * 1000, output]
    end

    def row(name, startup, totals, agreed)
      times = totals.to_h { |runtime, total| [runtime, [total - startup[runtime], 1].max] }
      cells = runtimes.keys.map { |runtime| times[runtime]&.round }
      puts "| #{[name, *cells].join(' | ')} |#{' DIFFERENT RESULTS' unless agreed}"
      [times, agreed]
    end

    def print_means(rows)
      means = runtimes.keys.map { |runtime| geometric_mean(rows.map { |times| times["gmr"] / times[runtime] }) }
      puts "| gmr ÷ it, over those in Lua too | #{means.map { |mean| format('%.2f', mean) }.join(' | ')} |"
    end
  end
end
