test "File joins paths and takes them apart" do
  assert_equal ["saves/a/1.json", "a/b", ""], [File.join("saves/", %w[a /1.json]), File.join("a", "b"), File.join]
  assert_equal ["1.json", "1", "1"], ["", ".*", ".json"].map { |suffix| File.basename("saves\\1.json", suffix) }
  assert_equal [".", "a/b", "a"], ["one", "a/b/c", "a/b/"].map { |path| File.dirname(path) }
  assert_equal [".gz", "", ""], ["a/b.tar.gz", ".hidden", "v1.0/notes"].map { |path| File.extname(path) }
  assert_raises(TypeError) { File.join("saves", 1) }
end
