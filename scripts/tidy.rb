# Runs clang-tidy quickly. Usage: tidy.rb BUILD_FOLDER CACHE_FOLDER JOBS FILE...
#
# Most of clang-tidy's time goes on the standard headers, so sources with the same flags are checked
# together, as one translation unit. Sources can clash there, so a finding counts only once it also
# shows in a source checked alone. A clean source is remembered by a hash of all that it includes.

require "digest"
require "fileutils"
require "json"
require "open3"
require "shellwords"
require "tempfile"

class Tidy
  ROOT = File.expand_path("..", __dir__)
  CONFIG = File.join(ROOT, ".clang-tidy")
  BATCH_SIZE = 20
  Source = Struct.new(:path, :flags, :files, :stamp)

  def initialize(build, cache)
    @build = File.realpath(build)
    @cache = cache
    @setup = `clang-tidy --version`[/version \S+/] + File.read(CONFIG)
    FileUtils.mkdir_p(cache)
  end

  # Prints the findings in `paths`, and returns whether there were none.
  def run(paths, jobs)
    stale = sources_for(paths).reject { |source| File.exist?(source.stamp) }
    batches = stale.group_by(&:flags).values.flat_map { |all| all.each_slice(BATCH_SIZE).to_a }
    queue = Queue.new
    batches.sort_by { |batch| -batch.size }.each { |batch| queue << batch }
    queue.close
    findings = Array.new(jobs) { Thread.new { drain(queue) } }.flat_map(&:value)
    puts findings.uniq
    findings.empty?
  end

  private

  # A header is checked through a source that includes it. Sources for other platforms are in no
  # compile command, and are left out.
  def sources_for(paths)
    commands = JSON.parse(File.read(File.join(@build, "compile_commands.json")))
    all = commands.map { |command| source_from(command) }
    chosen = all.select { |source| paths.include?(source.path) }.uniq(&:path)
    (paths - chosen.flat_map(&:files)).each do |header|
      user = (chosen + all).find { |source| source.files.include?(header) }
      chosen |= [user] if user && !user.path.start_with?(@build)
    end
    chosen
  end

  def source_from(command)
    path = File.exist?(command["file"]) ? File.realpath(command["file"]) : command["file"]
    flags = Shellwords.split(command["command"]).drop(1).take_while { |flag| flag != "-o" }
    flags = flags.grep_v(/cmake_pch/).grep(/\A-(?:[DIU]|isystem|std=)|\A[^-]/)
    folders = flags.grep(/\A-I/).map { |flag| flag.delete_prefix("-I") }
    files = File.exist?(path) ? included_files(path, folders) : []
    contents = files.map { |file| Digest::SHA256.file(file).hexdigest }
    key = Digest::SHA256.hexdigest([@setup, path, flags, contents].join("\0").gsub(ROOT, ""))
    Source.new(path, flags, files, File.join(@cache, key))
  end

  def included_files(path, folders, found = [])
    return found if found.include?(path)

    found << path
    File.binread(path).scan(/^#include "(.+?)"/) do |(name)|
      candidates = [File.dirname(path), *folders].map { |folder| File.join(folder, name) }
      header = candidates.find { |candidate| File.file?(candidate) }
      included_files(File.realpath(header), folders, found) if header
    end
    found
  end

  def drain(queue)
    findings = []
    while (batch = queue.pop)
      findings.concat(check(batch))
    end
    findings
  end

  def check(batch)
    return [] if batch.empty?

    output, clean = clang_tidy(batch)
    if clean
      FileUtils.touch(batch.map(&:stamp))
      return []
    end
    batch.one? ? [output] : split(batch, output).flat_map { |part| check(part) }
  end

  # Sets apart the sources that `output` blames, or else halves the batch.
  def split(batch, output)
    blamed = output.scan(/^(.+?):\d+:\d+: (?:error|warning)/).flatten.uniq
    suspects, others = batch.partition { |source| blamed.include?(source.path) }
    return [others, *suspects.each_slice(1)] if suspects.any?

    batch.each_slice((batch.size + 1) / 2).to_a
  end

  def clang_tidy(batch)
    Tempfile.create(["tidy", ".cpp"]) do |unit|
      unit.puts "#include <string>" # without it first, clang 14 can misread libstdc++'s std::optional
      batch.each { |source| unit.puts %(#include "#{source.path}") }
      unit.flush
      output, status = Open3.capture2e("clang-tidy", "--quiet", "--config-file=#{CONFIG}",
                                       unit.path, "--", *batch.first.flags, "-w", chdir: @build)
      text = output.force_encoding("UTF-8").scrub
      [text.gsub(/^(\d+ .* generated\.|Error while processing .*)\n/, ""), status.success?]
    end
  end
end

build, cache, jobs, *paths = ARGV
exit Tidy.new(build, cache).run(paths.map { |path| File.realpath(path) }, Integer(jobs))
