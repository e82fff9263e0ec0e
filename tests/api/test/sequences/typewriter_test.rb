test "a typewriter shows characters at its speed, and a sequence can await it" do
  typing = Typewriter.new("he\u0301llo", speed: 30)
  seen = []
  Sequence.start { |s| s.await(typing) && seen << :typed }
  6.times do
    seen << typing.shown
    step 2
  end
  assert_equal [0, 1, 2, 3, 4, :typed, 5], seen
  assert_equal [true, "he\u0301llo"], [typing.done?, typing.text.to_s]
end

test "it draws only what shows, until it is finished" do
  text = Text.new("MMM", size: 60)
  typing = Typewriter.new(text, speed: 1)
  draw_frame { typing.draw(0, 0) }
  blank = Graphics.capture
  assert_equal [3, 0], [typing.finish.shown, Tween.count]
  step
  typed = Graphics.capture
  draw_frame { text.draw(0, 0) }
  assert_equal [true, false], [typed == Graphics.capture, typed == blank]
end

test "it waits with its scene and with game time, unless it is told otherwise" do
  made = []
  talk = Class.new(Scene) { define_method(:init) { 2.times { made << Typewriter.new("abcdef", speed: 60) } } }
  SceneManager.load(talk.new)
  made.last.persist
  SceneManager.push(Scene.new)
  step 2
  assert_equal [0, 2], made.map(&:shown)
  Time.scale = 0
  unscaled = Typewriter.new("abcdef", speed: 60, unscaled: true)
  step 3
  assert_equal [2, 3], [made.last.shown, unscaled.shown]
end

test "an empty text ends, and wrong arguments start nothing" do
  assert_refused("positive") { Typewriter.new("a", speed: 0) }
  assert_refused("Text") { Typewriter.new(nil) }
  assert_equal 0, Tween.count
  typing = Typewriter.new("")
  step
  assert typing.done?
end
