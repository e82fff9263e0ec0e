require_relative "../support/cli_case"

class PatchesTest < CliTest
  def patches(verb, tree)
    output, status = Open3.capture2e({ "GMR_PATCHES" => path("patches") }, RbConfig.ruby,
                                     File.join(ROOT, "scripts/patches.rb"), verb, "mruby", path(tree))
    skip output if output.include?("./dev build fetches it")
    assert_predicate status, :success?, output
  end

  # The content and the message of each commit.
  def history(tree)
    Open3.capture2("git", "-C", path(tree), "log", "--format=%T %B").first
  end

  def test_patches_become_commits_and_come_back_the_same
    FileUtils.cp_r(File.join(ROOT, "cmake/patches"), folder)
    names = Dir.glob("**/*.patch", base: path("patches/mruby")).sort
    assert_equal %w[fixes hooks speed], names.map { |name| File.dirname(name) }.uniq

    patches "unpack", "first"
    patches "pack", "first"
    patches "unpack", "second"
    assert_equal names, Dir.glob("**/*.patch", base: path("patches/mruby")).sort
    assert_equal names.size, history("first").scan(/^Patch: /).size
    assert_equal history("first"), history("second")
  end
end
