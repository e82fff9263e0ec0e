# Turns a library's patches into commits, to be edited with git, and the commits back into patches.
#
#   ruby scripts/patches.rb unpack mruby FOLDER   the pinned source, then one commit for each patch
#   ruby scripts/patches.rb pack mruby FOLDER     replaces the patches with FOLDER's commits
#
# A commit's message is the patch's reason. Its last line, such as "Patch: fixes/02-read-floats", names
# the file. The numbers give the order, so they must rise from commit to commit.

require "fileutils"
require "open3"

class Patches
  ROOT = File.expand_path("..", __dir__)
  CACHE = File.join(ENV.fetch("XDG_CACHE_HOME") { File.join(Dir.home, ".cache") }, "gmr")
  BASE = "upstream".freeze

  def initialize(library, folder)
    @library = library
    @folder = File.expand_path(folder)
    @patches = File.join(ENV.fetch("GMR_PATCHES", "#{ROOT}/cmake/patches"), library)
  end

  def unpack
    abort "#{@folder} exists already." if File.exist?(@folder)
    FileUtils.mkdir_p(@folder)
    run "tar", "--extract", "--strip-components=1", "--file", tarball
    run "git", "init", "--quiet"
    commit "#{@library} as it is pinned"
    run "git", "tag", BASE
    names.each do |name|
      file = "#{@patches}/#{name}.patch"
      run "patch", "-p1", "--no-backup-if-mismatch", "--input", file
      commit "#{File.binread(file).split(/^--- /).first.strip}\n\nPatch: #{name}"
    end
  end

  def pack
    abort "#{@folder} has changes that are not committed." unless run("git", "status", "--porcelain").empty?
    patches = run("git", "rev-list", "--reverse", "#{BASE}..").split.map { |id| patch_of(id) }
    numbered = patches.map { |name, _| File.basename(name) }
    numbered.each_cons(2) do |before, after|
      abort "#{after} comes after #{before}, so it needs a higher number." unless before < after
    end
    names.each { |name| File.delete("#{@patches}/#{name}.patch") }
    patches.each do |name, text|
      FileUtils.mkdir_p(File.dirname("#{@patches}/#{name}"))
      File.binwrite("#{@patches}/#{name}.patch", text)
    end
  end

  private

  def names
    files = Dir.glob("**/*.patch", base: @patches).sort_by { |file| File.basename(file) }
    files.map { |file| file.delete_suffix(".patch") }
  end

  def tarball
    hash = File.read("#{ROOT}/cmake/Pins.cmake")[/gmr_pin\(#{@library} .*?SHA256 (\h+)/m, 1]
    file = "#{CACHE}/downloads/#{@library}-#{hash}.tar"
    File.exist?(file) ? file : abort("#{@library} is not in #{CACHE}/downloads. ./dev build fetches it on Debian.")
  end

  def commit(message)
    run "git", "add", "--all", "--force"
    run "git", "-c", "user.name=gmr", "-c", "user.email=", "commit", "--quiet", "--cleanup=verbatim", "--file=-",
        stdin_data: message
  end

  def patch_of(id)
    reason, mark, name = run("git", "log", "-1", "--format=%B", id).strip.rpartition("\nPatch: ")
    abort "The message of commit #{id} does not end in a line \"Patch: GROUP/NN-name\"." if mark.empty?
    diff = run("git", "diff-tree", "-p", "--no-renames", "#{id}~", id)
    [name, "#{reason.strip}\n\n#{diff.gsub(/^(diff --git|index \h+\.\.|(new|deleted) file mode).*\n/, '')}"]
  end

  def run(*command, **options)
    output, errors, status = Open3.capture3(*command, chdir: @folder, binmode: true, **options)
    status.success? ? output : abort("#{command.join(' ')} failed:\n#{output}#{errors}")
  end
end

verb, library, folder = ARGV
abort "Usage: patches.rb unpack|pack LIBRARY FOLDER" unless %w[unpack pack].include?(verb) && folder
Patches.new(library, folder).public_send(verb)
